package dev.cortado.dataframe.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FrameException;
import java.util.List;
import org.apache.spark.SparkThrowable;

/** Any condition gives rows, or an error that is meant for users. */
public final class QueryFuzzer {
  private static final DataFrame TABLE =
      new DataFrames(TestSpark::session)
          .of("a", List.of(1, 0), "x", List.of(2.5, Double.NaN), "t", List.of("in [", "&"));

  private QueryFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    try {
      TABLE.query(new String(input, UTF_8)).toCsv();
    } catch (FrameException expected) {
      // It says what is wrong.
    } catch (Exception e) {
      if (!(e instanceof SparkThrowable spark) || spark.isInternalError()) {
        throw e;
      }
    }
  }
}
