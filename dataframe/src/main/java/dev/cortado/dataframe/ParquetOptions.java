package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.io.FileReaders;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** How to read a Parquet file. */
public final class ParquetOptions {
  private List<String> columns = List.of();

  ParquetOptions() {}

  /** Reads only these columns, in this order, after any labels. */
  public ParquetOptions useCols(String... names) {
    columns = List.of(names);
    return this;
  }

  Dataset<Row> read(FileReaders readers, String path) {
    return readers.parquet(path, columns);
  }
}
