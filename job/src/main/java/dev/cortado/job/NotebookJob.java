package dev.cortado.job;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.Tabular;
import dev.cortado.job.catalyst.Views;
import dev.cortado.job.ui.Ui;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The names that a cell starts with, for a job. They belong to the driver's main thread. */
public final class NotebookJob {
  @SuppressWarnings({"NullAway.Init", "NonFinalStaticField"}) // Set before the first cell.
  public static SparkSession spark;

  public static final DataFrames pd = new DataFrames(() -> spark, NotebookJob::sql);

  private static final TextOutput OUTPUT = new TextOutput(pd);

  public static final Ui ui = new Ui(OUTPUT);

  private static final Map<String, Object> ARGUMENTS = new HashMap<>();
  private static final Map<String, String> PARAMETERS = new HashMap<>();

  /** What tells each view of a variable from a view that the code itself has put in its place. */
  private static final Map<String, Object> VIEWS = new HashMap<>();

  private static int cell;

  private NotebookJob() {}

  public static Launch job(String name) {
    return new Launch(name);
  }

  /** Says which cell of the notebook the code that follows came from, for when it fails. */
  public static void cell(int number) {
    cell = number;
  }

  /** The value of {@code -p name}, as the type of the default; or else that default. */
  @SuppressWarnings("unchecked") // It is read as that very type.
  public static <T> T parameter(String name, T otherwise) {
    String text = PARAMETERS.get(name);
    String type =
        otherwise == null
            ? "String"
            : otherwise instanceof Path ? "Path" : otherwise.getClass().getSimpleName();
    return text == null ? otherwise : (T) ParameterText.read(name, type, text);
  }

  /** Changes a setting of the running Spark. */
  public static void setting(String key, String value) {
    spark.conf().set(key, Launch.expand(value, spark.sparkContext().getConf()));
  }

  /** Makes a frame a table for SQL, unless the code has made a temporary view of that name. */
  @SuppressWarnings("ReferenceEquality")
  public static void view(String name, Object frame) {
    if (Views.current(spark, name).filter(view -> view != VIEWS.get(name)).isEmpty()) {
      Dataset<?> rows = frame instanceof Dataset<?> own ? own : frame(frame).toDataset();
      rows.createOrReplaceTempView("`" + name + "`");
      VIEWS.put(name, Views.current(spark, name).orElseThrow());
    }
  }

  /** Gives SQL's {@code :name} a value. */
  public static void bind(String name, @Nullable Object value) {
    ARGUMENTS.put(name, SqlArguments.of(name, value));
  }

  /** Runs SQL, with the values that are bound. So does {@code pd.sql}. */
  public static Dataset<Row> sql(String text) {
    Map<String, Object> named = new HashMap<>(ARGUMENTS);
    named.keySet().removeIf(name -> !text.contains(":" + name));
    return named.isEmpty() ? spark.sql(text) : spark.sql(text, named);
  }

  /** A Dataset, Series or DataFrame as a DataFrame. */
  public static DataFrame frame(Object rows) {
    return rows instanceof Dataset<?> dataset ? pd.of(dataset) : ((Tabular) rows).toFrame();
  }

  /** Prints the value that a cell ends with, if it has one. */
  public static void show(@Nullable Object value) {
    show(value, pd.options().maxRows());
  }

  /** The same, with this many rows of a table. */
  public static void show(@Nullable Object value, int rows) {
    OUTPUT.showResult(value, rows);
  }

  /** Prints a value; a table as text, and a chart as its description. */
  public static String display(@Nullable Object value, String... mimeTypes) {
    System.out.println(OUTPUT.text(value, pd.options().maxRows()));
    return TextOutput.DISPLAY_ID;
  }

  /** Prints the new value, below the old. */
  public static void updateDisplay(String id, @Nullable Object value, String... mimeTypes) {
    display(value, mimeTypes);
  }

  /** A log keeps what was printed, so this only ends the line of outputs that it would clear. */
  public static void clearOutput() {
    System.out.println();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's jar is not on a job's class path.
  public static void printf(String format, Object... arguments) {
    System.out.printf(format, arguments);
  }

  static void begin(SparkSession session, Map<String, String> values, Map<String, String> widgets) {
    spark = session;
    PARAMETERS.putAll(values);
    values.forEach((name, value) -> ui.preset(widgets.getOrDefault(name, name), value));
  }

  static int currentCell() {
    return cell;
  }
}
