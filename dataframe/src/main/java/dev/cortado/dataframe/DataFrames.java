package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Lifting;
import dev.cortado.dataframe.internal.io.FileReaders;
import dev.cortado.dataframe.internal.ops.Literals;
import dev.cortado.dataframe.internal.ops.Reshaping;
import dev.cortado.dataframe.internal.ops.Scalars;
import dev.cortado.dataframe.internal.udf.Lambda1;
import dev.cortado.dataframe.internal.udf.Lambda2;
import dev.cortado.dataframe.internal.udf.Lambda3;
import dev.cortado.dataframe.internal.udf.Lambda4;
import dev.cortado.dataframe.internal.udf.Lambda5;
import dev.cortado.dataframe.internal.udf.Lambda6;
import dev.cortado.dataframe.internal.udf.Records;
import dev.cortado.dataframe.internal.udf.Udfs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** Where frames come from: {@code pd} in a notebook, {@code new DataFrames(spark)} elsewhere. */
public final class DataFrames {
  private final Supplier<SparkSession> session;

  public DataFrames(SparkSession session) {
    this(() -> session);
  }

  /** Asks for the session at each call, so it may start late or be replaced. */
  public DataFrames(Supplier<SparkSession> session) {
    this.session = session;
  }

  /** A Dataset as a frame, with its rows in their present order. Runs no job. */
  public DataFrame of(Dataset<?> dataset) {
    return new DataFrame(Lifting.of(dataset));
  }

  /** A row for each record, and a column for each component. */
  public DataFrame of(List<? extends Record> records) {
    return of(Records.toDataset(session.get(), records));
  }

  /** A table typed in: {@code of("city", List.of("Oslo", "Lima"), "people", List.of(7, 99))}. */
  public DataFrame of(String name, Object values, Object... more) {
    List<String> names = new ArrayList<>(List.of(name));
    List<List<@Nullable Object>> columns = new ArrayList<>();
    columns.add(Scalars.flatten(new Object[] {values}));
    for (int i = 0; i < more.length; i += 2) {
      if (!(more[i] instanceof String next) || i + 1 == more.length) {
        throw new FrameException(
            "of takes each column's name and then its values, as in of(\"a\", List.of(1, 2), \"b\","
                + " List.of(3, 4)), but argument %d is %s.".formatted(i + 3, more[i]));
      }
      names.add(next);
      columns.add(Scalars.flatten(new Object[] {more[i + 1]}));
    }
    return new DataFrame(Literals.frame(session.get(), names, columns));
  }

  /** A column for each entry: in the map's order if it has one, and otherwise by name. */
  public DataFrame of(Map<String, ? extends List<?>> columns) {
    List<String> names = Operands.keys(columns, Comparator.naturalOrder());
    return new DataFrame(
        Literals.frame(
            session.get(),
            names,
            names.stream().map(name -> Scalars.flatten(columns.get(name))).toList()));
  }

  /** The result of a Spark SQL statement. A query runs no job. */
  public DataFrame sql(String text) {
    return of(session.get().sql(text));
  }

  /** The frames end to end, their columns matched by name. Runs no job. */
  public DataFrame concat(DataFrame... frames) {
    return concat(List.of(frames));
  }

  /** The frames end to end, their columns matched by name. Runs no job. */
  public DataFrame concat(List<DataFrame> frames) {
    return new DataFrame(Reshaping.concat(frames.stream().map(each -> each.frame).toList()));
  }

  /** Reads a CSV file. Runs at once, to learn the columns and their types. */
  public DataFrame readCsv(String path) {
    return readCsv(path, options -> {});
  }

  /** Reads a CSV file, as in {@code readCsv(path, o -> o.sep(";"))}. */
  public DataFrame readCsv(String path, Consumer<CsvOptions> options) {
    return of(Operands.configured(new CsvOptions(), options).read(readers(), path));
  }

  /** Reads a JSON file. Runs at once, to learn the columns and their types. */
  public DataFrame readJson(String path) {
    return readJson(path, options -> {});
  }

  /** Reads a JSON file, with options. */
  public DataFrame readJson(String path, Consumer<JsonOptions> options) {
    return of(Operands.configured(new JsonOptions(), options).read(readers(), path));
  }

  /** Reads a sheet of a workbook. Runs at once, to learn the columns and their types. */
  public DataFrame readExcel(String path) {
    return readExcel(path, options -> {});
  }

  /** Reads a sheet of a workbook, as in {@code readExcel(path, o -> o.skipRows(4))}. */
  public DataFrame readExcel(String path, Consumer<ExcelOptions> options) {
    return of(Operands.configured(new ExcelOptions(), options).read(readers(), path));
  }

  /** Reads a Parquet file or folder. Only its schema is read at once. */
  public DataFrame readParquet(String path) {
    return readParquet(path, options -> {});
  }

  /** Reads a Parquet file or folder, as in {@code readParquet(path, o -> o.useCols("day"))}. */
  public DataFrame readParquet(String path, Consumer<ParquetOptions> options) {
    return of(Operands.configured(new ParquetOptions(), options).read(readers(), path));
  }

  /** A table of any catalog, such as one that {@link DataFrame#saveAsTable} made. */
  public DataFrame readTable(String name) {
    return of(session.get().table(name));
  }

  /** Reads an ORC file or folder. Only its schema is read at once. */
  public DataFrame readOrc(String path) {
    return of(readers().orc(path));
  }

  /** Reads a query or table from the database at a JDBC URL. */
  public DataFrame readSql(String query, String url) {
    return readSql(query, url, options -> {});
  }

  /** Reads a query or table from the database at a JDBC URL, with options. */
  public DataFrame readSql(String query, String url, Consumer<SqlOptions> options) {
    return of(Operands.configured(new SqlOptions(), options).read(readers(), query, url));
  }

  /** A Spark function of one column, with the types of the lambda. */
  public <A, R> UserDefinedFunction udf(Lambda1<A, R> function) {
    return Udfs.of(function);
  }

  /** A Spark function of one column, which SQL can also call by name. */
  public <A, R> UserDefinedFunction udf(String name, Lambda1<A, R> function) {
    return Udfs.register(session.get(), name, function);
  }

  /** A Spark function of two columns, with the types of the lambda. */
  public <A, B, R> UserDefinedFunction udf(Lambda2<A, B, R> function) {
    return Udfs.of(function);
  }

  /** A Spark function of two columns, which SQL can also call by name. */
  public <A, B, R> UserDefinedFunction udf(String name, Lambda2<A, B, R> function) {
    return Udfs.register(session.get(), name, function);
  }

  /** A Spark function of three columns, with the types of the lambda. */
  public <A, B, C, R> UserDefinedFunction udf(Lambda3<A, B, C, R> function) {
    return Udfs.of(function);
  }

  /** A Spark function of three columns, which SQL can also call by name. */
  public <A, B, C, R> UserDefinedFunction udf(String name, Lambda3<A, B, C, R> function) {
    return Udfs.register(session.get(), name, function);
  }

  /** A Spark function of four columns, with the types of the lambda. */
  public <A, B, C, D, R> UserDefinedFunction udf(Lambda4<A, B, C, D, R> function) {
    return Udfs.of(function);
  }

  /** A Spark function of four columns, which SQL can also call by name. */
  public <A, B, C, D, R> UserDefinedFunction udf(String name, Lambda4<A, B, C, D, R> function) {
    return Udfs.register(session.get(), name, function);
  }

  /** A Spark function of five columns, with the types of the lambda. */
  public <A, B, C, D, E, R> UserDefinedFunction udf(Lambda5<A, B, C, D, E, R> function) {
    return Udfs.of(function);
  }

  /** A Spark function of five columns, which SQL can also call by name. */
  public <A, B, C, D, E, R> UserDefinedFunction udf(
      String name, Lambda5<A, B, C, D, E, R> function) {
    return Udfs.register(session.get(), name, function);
  }

  /** A Spark function of six columns, with the types of the lambda. */
  public <A, B, C, D, E, F, R> UserDefinedFunction udf(Lambda6<A, B, C, D, E, F, R> function) {
    return Udfs.of(function);
  }

  /** A Spark function of six columns, which SQL can also call by name. */
  public <A, B, C, D, E, F, R> UserDefinedFunction udf(
      String name, Lambda6<A, B, C, D, E, F, R> function) {
    return Udfs.register(session.get(), name, function);
  }

  /** How tables are shown, as in {@code pd.options().maxRows(50)}. */
  public DisplayOptions options() {
    return DisplayOptions.SHARED;
  }

  private FileReaders readers() {
    return new FileReaders(session);
  }

  @Override
  public String toString() {
    return "pd: pandas' calls on Spark. Start with pd.readCsv(path), pd.of(dataset) or pd.sql(text).";
  }
}
