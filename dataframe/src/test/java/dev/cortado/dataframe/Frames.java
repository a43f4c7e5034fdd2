package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Short ways to make and read frames in tests. */
final class Frames {
  static final DataFrames PD = new DataFrames(TestSpark::session);

  private Frames() {}

  /** A Series named v. */
  static Series series(Object... values) {
    return PD.of("v", Arrays.asList(values)).get("v");
  }

  /** The names and then the rows, as in {@code k,v | a,1 | b,null}. */
  static String text(Tabular table) {
    DataFrame frame = table.toFrame();
    return String.join(",", frame.columns())
        + QueryExecutor.collect(frame.toDataset()).stream()
            .map(row -> " | " + row.mkString(","))
            .collect(Collectors.joining());
  }
}
