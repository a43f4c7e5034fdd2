package dev.cortado.dataframe;

import static org.apache.spark.sql.functions.not;

import dev.cortado.dataframe.ops.Casts;
import dev.cortado.dataframe.ops.Counts;
import dev.cortado.dataframe.ops.Fetch;
import dev.cortado.dataframe.ops.Sequence;
import dev.cortado.dataframe.ops.Substitution;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The calls that mend a {@link DataFrame}'s gaps, repeats and types. They run no job, except that
 * putting a value of another kind into a column, such as text among numbers, takes one to see which
 * columns must change their type.
 */
public abstract sealed class FrameCleaning extends FrameReshaping permits FrameArithmetic {
  FrameCleaning(Table table) {
    super(table);
  }

  /** Whether each value is missing: null or NaN. {@code isna().sum()} counts them. */
  public DataFrame isna() {
    return new DataFrame(table.map(field -> not(field.term().present())));
  }

  /** Whether each value is present. */
  public DataFrame notna() {
    return new DataFrame(table.map(field -> field.term().present()));
  }

  /** The rows that lack no value in these columns, or in any. */
  public DataFrame dropna(String... columns) {
    return dropna(options -> options.subset(columns));
  }

  /** Drops rows, as in {@code dropna(o -> o.how("all"))}. */
  public DataFrame dropna(Consumer<DropnaOptions> options) {
    return new DataFrame(Operands.configured(new DropnaOptions(), options).drop(table));
  }

  /**
   * Every missing value replaced by one value or, given a frame of one row such as {@code mean()},
   * by that row's value for its column.
   */
  public DataFrame fillna(Object value) {
    if (value instanceof DataFrame row) {
      return fillna(Fetch.onlyRow(row.table, "fillna"));
    }
    Field filler = Operands.value(table, value);
    return substitute(table.fields(), field -> Substitution.fill(field, filler));
  }

  /** One column's missing values replaced by a value, a Series or a Column. */
  public DataFrame fillna(String column, Object value) {
    return fillna(Map.of(column, value));
  }

  /** Each named column's missing values replaced by its value, Series or Column. */
  public DataFrame fillna(Map<String, ?> values) {
    return substitute(
        table.fields(List.copyOf(values.keySet())),
        field -> Substitution.fill(field, Operands.value(table, values.get(field.name()))));
  }

  /** Each gap in these columns, or in all, filled with the last value before it. */
  public DataFrame ffill(String... columns) {
    return change(columns, Sequence.of(table)::ffill);
  }

  /** Each gap in these columns, or in all, filled with the first value after it. */
  public DataFrame bfill(String... columns) {
    return change(columns, Sequence.of(table)::bfill);
  }

  /** Each {@code old} value, or any in a list, replaced in all columns. Null stands for missing. */
  public DataFrame replace(@Nullable Object old, @Nullable Object replacement) {
    return replace(Series.changes(old, replacement));
  }

  /**
   * Each key replaced by its value in all columns; or, for a map of maps, in the column it names.
   */
  public DataFrame replace(Map<?, ?> changes) {
    if (changes.isEmpty() || !changes.values().stream().allMatch(Map.class::isInstance)) {
      return substitute(table.fields(), field -> Substitution.replace(field, changes));
    }
    return substitute(
        table.fields(changes.keySet().stream().map(String::valueOf).toList()),
        field ->
            Substitution.replace(
                field, (Map<?, ?>) Objects.requireNonNull(changes.get(field.name()))));
  }

  /** Each {@code old} value, or any in a list, replaced in one column. */
  public DataFrame replace(String column, @Nullable Object old, @Nullable Object replacement) {
    return replace(Map.of(column, Series.changes(old, replacement)));
  }

  /** Every column as one type; see {@link Series#astype}. */
  public DataFrame astype(Object type) {
    return new DataFrame(table.map(field -> Casts.astype(table, field, type)));
  }

  /** One column as another type; see {@link Series#astype}. */
  public DataFrame astype(String column, Object type) {
    return astype(Map.of(column, type));
  }

  /** Each named column as its type; see {@link Series#astype}. */
  public DataFrame astype(Map<String, ?> types) {
    types.keySet().forEach(table::field);
    return new DataFrame(
        table.map(
            field -> {
              Object type = types.get(field.name());
              return type == null ? null : Casts.astype(table, field, type);
            }));
  }

  /** The first row for each distinct combination of these columns, or of all. */
  public DataFrame dropDuplicates(String... columns) {
    return dropDuplicates(options -> options.subset(columns));
  }

  /** Drops repeats, as in {@code dropDuplicates(o -> o.subset("id").keep("last"))}. */
  public DataFrame dropDuplicates(Consumer<DuplicateOptions> options) {
    DuplicateOptions chosen = Operands.configured(new DuplicateOptions(), options);
    return new DataFrame(
        Counts.dropDuplicates(table, table.fieldsOrAll(chosen.subset), chosen.keep));
  }

  /** Whether each row repeats an earlier one in these columns, or in all. */
  public Series duplicated(String... columns) {
    return duplicated(options -> options.subset(columns));
  }

  /** Marks repeats, as in {@code duplicated(o -> o.keep(false))}. */
  public Series duplicated(Consumer<DuplicateOptions> options) {
    DuplicateOptions chosen = Operands.configured(new DuplicateOptions(), options);
    Term repeats = Counts.duplicated(table, table.fieldsOrAll(chosen.subset), chosen.keep);
    return new Series(table, new Field("duplicated", repeats));
  }

  private DataFrame substitute(List<Field> fields, Function<Field, Substitution> substitution) {
    return new DataFrame(Substitution.apply(table, fields.stream().map(substitution).toList()));
  }

  private DataFrame change(String[] columns, Function<Term, Term> change) {
    List<Field> chosen = table.fieldsOrAll(List.of(columns));
    return new DataFrame(
        table.with(
            table.fields().stream()
                .map(f -> chosen.contains(f) ? new Field(f.name(), change.apply(f.term())) : f)
                .toList()));
  }
}
