package dev.cortado.dataframe.fuzz;

import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.internal.base.FrameException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;

/** Any CSV file gives a table, or an error that is meant for users. Its size picks the options. */
public final class TableFuzzer {
  /** A read asks for Spark only once its table is built, and the rest would slow the search. */
  private static final DataFrames PD =
      new DataFrames(
          () -> {
            throw new CancellationException();
          });

  private TableFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Path file = Files.write(Files.createTempFile("fuzz", ".csv"), input);
    try {
      PD.readCsv(
          file.toString(),
          options -> {
            switch (input.length % 16) {
              case 0 -> options.comment("#");
              case 1 -> options.quoting(false);
              case 2 -> options.backslashEscapes(true).sep("\\s+");
              case 3 -> options.skipRows(1).skipFooter(1);
              case 4 -> options.header(false).nrows(2);
              default -> {}
            }
          });
    } catch (FrameException | CancellationException expected) {
      // An error that says what is wrong, or a table.
    } finally {
      Files.delete(file);
    }
  }
}
