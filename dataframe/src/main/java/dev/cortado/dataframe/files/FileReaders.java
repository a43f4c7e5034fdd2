package dev.cortado.dataframe.files;

import dev.cortado.dataframe.FrameException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** Reads files into Datasets whose natural order is the file's. */
public final class FileReaders {
  private final Supplier<SparkSession> session;

  public FileReaders(Supplier<SparkSession> session) {
    this.session = session;
  }

  public Dataset<Row> csv(String path, CsvOptions options) {
    Dataset<Row> rows =
        session
            .get()
            .read()
            .option("header", true)
            .option("inferSchema", true)
            .option("escape", "\"")
            .option("multiLine", true)
            .option("nullValue", "NA")
            .option("sep", path.endsWith(".tsv") ? "\t" : ",")
            .csv(path);
    List<StructField> fields = new ArrayList<>();
    for (StructField f : rows.schema().fields()) {
      fields.add(
          DataTypes.createStructField(
              f.name(),
              f.dataType().equals(DataTypes.IntegerType) ? DataTypes.LongType : f.dataType(),
              true));
    }
    return rows.to(DataTypes.createStructType(fields));
  }

  public Dataset<Row> json(String path, JsonOptions options) {
    return session.get().read().json(path);
  }

  public Dataset<Row> excel(String path, ExcelOptions options) {
    throw new FrameException("Workbooks cannot be read yet.");
  }

  public Dataset<Row> parquet(String path) {
    return session.get().read().parquet(path);
  }

  public Dataset<Row> orc(String path) {
    return session.get().read().orc(path);
  }

  public Dataset<Row> sql(String query, String url, SqlOptions options) {
    return session.get().read().jdbc(url, "(" + query + ") q", options.properties);
  }
}
