package dev.cortado.dataframe;

import dev.cortado.dataframe.ops.Arithmetic;
import dev.cortado.dataframe.ops.Comparison;
import dev.cortado.dataframe.ops.Scalars;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * What Python writes with operators: a {@link Series}' tests and arithmetic. An argument named
 * {@code other} may be a Series, a Spark Column or a single value.
 */
public abstract sealed class SeriesOperators extends SeriesStatistics permits SeriesConversions {
  SeriesOperators(Table frame, Field field) {
    super(frame, field);
  }

  /** Whether each value is greater than {@code other}; false where one is missing. */
  public Series gt(@Nullable Object other) {
    return compare(Comparison.GT, other);
  }

  /** Whether each value is at least {@code other}; false where one is missing. */
  public Series ge(@Nullable Object other) {
    return compare(Comparison.GE, other);
  }

  /** Whether each value is less than {@code other}; false where one is missing. */
  public Series lt(@Nullable Object other) {
    return compare(Comparison.LT, other);
  }

  /** Whether each value is at most {@code other}; false where one is missing. */
  public Series le(@Nullable Object other) {
    return compare(Comparison.LE, other);
  }

  /** Whether each value is equal to {@code other}; false where one is missing. */
  public Series eq(@Nullable Object other) {
    return compare(Comparison.EQ, other);
  }

  /** Whether each value differs from {@code other}; true where one is missing. */
  public Series ne(@Nullable Object other) {
    return compare(Comparison.NE, other);
  }

  /** Whether each value lies from {@code low} to {@code high}, both included. */
  public Series between(Object low, Object high) {
    return ge(low).and(le(high));
  }

  /**
   * Whether each value is among these, given one by one or as a list. A Series is fetched first.
   */
  public Series isin(@Nullable Object... values) {
    List<@Nullable Object> all = Scalars.flatten(values);
    boolean fetched = all.size() == 1 && all.get(0) instanceof Series;
    return with(Comparison.isIn(field.term(), fetched ? ((Series) all.get(0)).unique() : all));
  }

  /** Whether each value is missing: null or NaN. */
  public Series isna() {
    return with(functions.not(field.term().present()));
  }

  /** Whether each value is present. */
  public Series notna() {
    return with(field.term().present());
  }

  /** Whether both tests hold. */
  public Series and(Object other) {
    Field test = Operands.value(frame, other);
    return with(Comparison.truth(field, "and").and(Comparison.truth(test, "and")), test);
  }

  /** Whether either test holds. */
  public Series or(Object other) {
    Field test = Operands.value(frame, other);
    return with(Comparison.truth(field, "or").or(Comparison.truth(test, "or")), test);
  }

  /** Whether the test fails, or is missing. */
  public Series not() {
    return with(functions.not(Comparison.truth(field, "not")));
  }

  /** The sum with {@code other}; text is joined. */
  public Series add(Object other) {
    return with(Arithmetic.ADD.apply(frame, field, Operands.value(frame, other)));
  }

  /** The difference from {@code other}; that of two times is a duration. */
  public Series sub(Object other) {
    return with(Arithmetic.SUB.apply(frame, field, Operands.value(frame, other)));
  }

  /** The product with {@code other}. */
  public Series mul(Object other) {
    return with(Arithmetic.MUL.apply(frame, field, Operands.value(frame, other)));
  }

  /** The quotient by {@code other}, as a double: 1 / 0 is infinity. */
  public Series div(Object other) {
    return with(Arithmetic.DIV.apply(frame, field, Operands.value(frame, other)));
  }

  /** The quotient by {@code other}, rounded down: -7 by 2 is -4. */
  public Series floordiv(Object other) {
    return with(Arithmetic.FLOORDIV.apply(frame, field, Operands.value(frame, other)));
  }

  /** The remainder by {@code other}, with the divisor's sign: -7 by 3 is 2. */
  public Series mod(Object other) {
    return with(Arithmetic.MOD.apply(frame, field, Operands.value(frame, other)));
  }

  /** The values to the power of {@code other}, as doubles. */
  public Series pow(Object other) {
    return with(Arithmetic.POW.apply(frame, field, Operands.value(frame, other)));
  }

  /** Rounded to whole numbers; a half goes to the even one. */
  public Series round() {
    return round(0);
  }

  /** Rounded to this many decimals; a half goes to the even digit. */
  public Series round(int decimals) {
    return with(Arithmetic.round(field, decimals));
  }

  /** The absolute values. */
  public Series abs() {
    return with(Arithmetic.abs(field));
  }

  Series with(Term term) {
    return new Series(frame, new Field(field.name(), term));
  }

  Series with(Column expression) {
    return with(frame.derive(expression, field.term()));
  }

  Series with(Column expression, Field other) {
    return with(frame.derive(expression, field.term(), other.term()));
  }

  private Series compare(Comparison comparison, @Nullable Object other) {
    Field right = Operands.value(frame, other);
    return with(comparison.of(field, right), right);
  }
}
