package dev.cortado.magics.assist;

import dev.cortado.kernel.JavaText;
import dev.cortado.kernel.cell.Assistant;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.kernel.eval.Completion;
import dev.cortado.magics.Frames;
import dev.cortado.magics.catalyst.Catalog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.functions;

/** In Java: columns and paths inside strings, a variable's schema, and Spark's functions. */
final class FrameAssistant implements Assistant {
  private static final Pattern TAKES_PATH =
      Pattern.compile("read[A-Z]\\w*|to(Csv|Json|Excel|Parquet)|csv|json|parquet|orc|load|save");
  private static final Set<String> TAKES_SQL =
      Set.of("query", "filter", "where", "expr", "selectExpr");
  private static final Pattern VARIABLE = Pattern.compile("(?<![.\\w$])[\\p{L}_$][\\p{L}\\w$]*");
  private static final Pattern NEW_COLUMN =
      Pattern.compile("\\b(?:as|alias|assign|withColumn)\\(\\s*\"([^\"\\\\\\n]+)\"");
  private static final Pattern CHAIN = Pattern.compile("\\s*%%pd +(\\S+) *\\n");

  @Override
  public Optional<List<Completion>> complete(Notebook notebook, String code, int at) {
    Cursor cursor = new Cursor(code, at);
    if (cursor.stringStart().isEmpty()) {
      return chainedCall(notebook, cursor);
    }
    int start = cursor.stringStart().getAsInt();
    String call = cursor.call().map(Cursor::word).orElse("");
    List<String> columns =
        TAKES_PATH.matcher(call).matches() ? List.of() : columns(notebook, cursor);
    if (columns.isEmpty()) {
      return Optional.of(FilePaths.complete(cursor, start, FrameAssistant::inString));
    }
    return Optional.of(
        TAKES_SQL.contains(call)
            ? cursor.choices(
                cursor.wordStart(), columns, "column", name -> inString(Catalog.quoted(name)))
            : cursor.choices(start, columns, "column", FrameAssistant::inString));
  }

  @Override
  public Optional<String> inspect(Notebook notebook, String code, int at) {
    Cursor cursor = new Cursor(code, at);
    if (SqlAssistant.isSqlMagic(cursor)) {
      return Optional.empty();
    }
    boolean isName = cursor.qualifier().isEmpty() && cursor.stringStart().isEmpty();
    return Optional.ofNullable(isName ? Frames.variables(notebook).get(cursor.word()) : null)
        .map(rows -> Frames.asDataset(rows).schema().treeString().strip())
        .or(() -> function(notebook, cursor))
        .or(() -> cursor.call().flatMap(call -> function(notebook, call)));
  }

  /** The body of {@code %%pd} starts with a call that has no receiver; this supplies one. */
  private static Optional<List<Completion>> chainedCall(Notebook notebook, Cursor cursor) {
    Matcher chain = CHAIN.matcher(cursor.code()).region(0, cursor.at());
    if (!chain.lookingAt()) {
      return Optional.empty();
    }
    String body = cursor.code().substring(chain.end(), cursor.at());
    String java = "((DataFrame) null)" + (body.stripLeading().startsWith(".") ? "" : ".") + body;
    int shift = cursor.at() - java.length();
    return Optional.of(
        notebook.evaluator().complete(java, java.length()).stream()
            .map(one -> new Completion(one.text(), one.label(), one.kind(), one.start() + shift))
            .toList());
  }

  /** The columns of the frames that the statement names, the nearest first, and those it adds. */
  private static List<String> columns(Notebook notebook, Cursor cursor) {
    String masked = JavaText.mask(cursor.code().substring(0, cursor.at()));
    int statement = masked.lastIndexOf(';') + 1;
    Map<String, Object> frames = Frames.variables(notebook);
    List<String> columns = new ArrayList<>();
    for (Matcher name = VARIABLE.matcher(masked).region(statement, cursor.at()); name.find(); ) {
      Object rows = frames.get(name.group());
      if (rows != null) {
        columns.addAll(0, Frames.columns(rows));
      }
    }
    if (!columns.isEmpty()) {
      Matcher added = NEW_COLUMN.matcher(cursor.code()).region(statement, cursor.at());
      added.results().forEach(match -> columns.add(match.group(1)));
    }
    return columns;
  }

  private static Optional<String> function(Notebook notebook, Cursor cursor) {
    String name = cursor.word();
    boolean isFunction =
        cursor.qualifier().map(owner -> owner.word().equals("functions")).orElse(true)
            && Arrays.stream(functions.class.getMethods())
                .anyMatch(it -> it.getName().equals(name));
    String sqlName = name.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    return isFunction ? new Catalog(notebook).describeFunction(sqlName) : Optional.empty();
  }

  private static String inString(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
  }
}
