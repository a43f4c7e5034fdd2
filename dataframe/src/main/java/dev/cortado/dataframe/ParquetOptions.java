package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.catalyst.Lifting;
import dev.cortado.dataframe.internal.io.FileReaders;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** How to read a Parquet file. */
public final class ParquetOptions {
  private List<String> columns = List.of();

  ParquetOptions() {}

  /** Reads only these columns. */
  public ParquetOptions useCols(String... names) {
    columns = List.of(names);
    return this;
  }

  Dataset<Row> read(FileReaders readers, String path) {
    Dataset<Row> table = readers.parquet(path);
    return columns.isEmpty() ? table : new DataFrame(Lifting.of(table)).select(columns).toDataset();
  }
}
