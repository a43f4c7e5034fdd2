package dev.cortado.magics.assist;

import dev.cortado.kernel.cell.Assistant;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.kernel.eval.Completion;
import dev.cortado.kernel.eval.Variable;
import dev.cortado.magics.catalyst.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.StructType;

/** Tables, columns and functions in {@code %%sql}, {@code %sql} and the string of {@code sql()}. */
final class SqlAssistant implements Assistant {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\w$]+");
  private static final Pattern BEFORE_TABLE =
      Pattern.compile("(?is).*\\b(from|join|table|into|describe)\\s+");

  @Override
  public Optional<List<Completion>> complete(Notebook notebook, String code, int at) {
    Cursor cursor = new Cursor(code, at);
    return isSql(cursor) ? Optional.of(choices(notebook, cursor)) : Optional.empty();
  }

  @Override
  public Optional<String> inspect(Notebook notebook, String code, int at) {
    Cursor cursor = new Cursor(code, at);
    if (!isSql(cursor)) {
      return Optional.empty();
    }
    Catalog catalog = new Catalog(notebook);
    return Optional.ofNullable(catalog.tables().get(cursor.word()))
        .map(schema -> schema.get().treeString())
        .or(() -> catalog.describeFunction(cursor.word()))
        .or(() -> cursor.call().flatMap(call -> catalog.describeFunction(call.word())));
  }

  static boolean isSqlMagic(Cursor cursor) {
    return cursor.code().substring(0, cursor.at()).matches("(?s)\\s*%%sql\\s.*")
        || cursor.lineBefore().matches("\\s*%sql\\s.*");
  }

  private static boolean isSql(Cursor cursor) {
    return isSqlMagic(cursor)
        || (cursor.stringStart().isPresent()
            && cursor.call().filter(call -> call.word().equals("sql")).isPresent());
  }

  private static List<Completion> choices(Notebook notebook, Cursor cursor) {
    int start = cursor.wordStart();
    String before = cursor.code().substring(0, start);
    if (before.endsWith(":")) {
      List<String> names = notebook.evaluator().variables().stream().map(Variable::name).toList();
      return cursor.choices(start, names, "instance");
    }
    Catalog catalog = new Catalog(notebook);
    Map<String, Supplier<StructType>> tables = catalog.tables();
    List<Completion> tableChoices = cursor.choices(start, tables.keySet(), "table");
    if (BEFORE_TABLE.matcher(before).matches()) {
      return tableChoices;
    }
    Optional<String> qualifier = cursor.qualifier().map(Cursor::word);
    List<String> columns = new ArrayList<>();
    for (String table : tablesInUse(cursor.code(), qualifier, tables)) {
      columns.addAll(List.of(tables.getOrDefault(table, StructType::new).get().fieldNames()));
    }
    List<Completion> choices =
        new ArrayList<>(cursor.choices(start, columns, "column", Catalog::quoted));
    if (qualifier.isEmpty()) {
      choices.addAll(tableChoices);
      choices.addAll(cursor.choices(start, catalog.functions(), "function"));
    }
    return choices;
  }

  /** The tables that the SQL names or, after {@code x.}, the one whose name or alias is x. */
  private static List<String> tablesInUse(
      String sql, Optional<String> qualifier, Map<String, ?> tables) {
    List<String> words =
        WORD.matcher(sql)
            .results()
            .map(MatchResult::group)
            .filter(word -> !word.equalsIgnoreCase("as"))
            .toList();
    List<String> used = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      List<String> names = words.subList(i, Math.min(i + 2, words.size()));
      if (tables.containsKey(words.get(i))
          && qualifier.map(x -> names.stream().anyMatch(x::equalsIgnoreCase)).orElse(true)) {
        used.add(words.get(i));
      }
    }
    return used;
  }
}
