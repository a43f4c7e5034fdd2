package dev.cortado.dataframe.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cortado.dataframe.CsvOptions;
import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder, the readers, and what they say on standard error. */
abstract class FileTestBase {
  static final DataFrames PD = new DataFrames(TestSpark::session);

  @TempDir Path folder;

  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private PrintStream realErrors;

  @BeforeEach
  void captureNotices() {
    realErrors = System.err;
    System.setErr(new PrintStream(errors, true, UTF_8));
  }

  @AfterEach
  void releaseNotices() {
    System.setErr(realErrors);
  }

  /** The notices since the last call. */
  String notices() {
    String text = errors.toString(UTF_8);
    errors.reset();
    return text;
  }

  String path(String name) {
    return folder.resolve(name).toString();
  }

  String file(String name, byte[] bytes) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.write(folder.resolve(name), bytes).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  Dataset<Row> csv(String text) {
    return csv(text, options -> {});
  }

  Dataset<Row> csv(String text, Consumer<CsvOptions> options) {
    return PD.readCsv(file("t.csv", text), options).toDataset();
  }

  /** Names, types and rows on one line: {@code a:bigint b:string | 1,x | 2,null}. */
  static String show(Dataset<Row> table) {
    String header =
        Arrays.stream(table.schema().fields())
            .map(field -> field.name() + ":" + field.dataType().simpleString())
            .collect(Collectors.joining(" "));
    return header
        + QueryExecutor.collect(table).stream()
            .map(row -> " | " + row.mkString(","))
            .collect(Collectors.joining());
  }

  static List<Object> column(Dataset<Row> table, String name) {
    int position = table.schema().fieldIndex(name);
    return QueryExecutor.collect(table).stream().map(row -> row.get(position)).toList();
  }

  static void assertRefused(Runnable call, String... parts) {
    assertThatThrownBy(call::run)
        .isInstanceOf(FrameException.class)
        .hasMessageContainingAll(parts)
        .hasMessageNotContaining("\n");
  }
}
