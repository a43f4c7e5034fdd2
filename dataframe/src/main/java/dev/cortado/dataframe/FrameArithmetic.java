package dev.cortado.dataframe;

import dev.cortado.dataframe.ops.Arithmetic;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Types;
import java.util.function.Function;

/**
 * The calls of a {@link Series}, made on every number column of a {@link DataFrame}. Other columns,
 * such as labels, stay as they are. None runs a job.
 */
public abstract sealed class FrameArithmetic extends FrameCleaning permits DataFrame {
  FrameArithmetic(Table table) {
    super(table);
  }

  /** Each number plus this one. */
  public DataFrame add(Number other) {
    return compute(Arithmetic.ADD, other);
  }

  /** Each number minus this one. */
  public DataFrame sub(Number other) {
    return compute(Arithmetic.SUB, other);
  }

  /** Each number times this one. */
  public DataFrame mul(Number other) {
    return compute(Arithmetic.MUL, other);
  }

  /** Each number divided by this one. */
  public DataFrame div(Number other) {
    return compute(Arithmetic.DIV, other);
  }

  /** The absolute values. */
  public DataFrame abs() {
    return new DataFrame(
        table.map(field -> Types.isNumber(field.type()) ? Arithmetic.abs(field) : null));
  }

  /** The numbers rounded to this many decimals; a half goes to the even digit. */
  public DataFrame round(int decimals) {
    return new DataFrame(
        table.map(
            field -> Types.isNumber(field.type()) ? Arithmetic.round(field, decimals) : null));
  }

  /** The running totals. */
  public DataFrame cumsum() {
    return each(Series::cumsum);
  }

  /** The changes from the row before. */
  public DataFrame diff() {
    return each(Series::diff);
  }

  /** The changes from the row before, as fractions of it. */
  public DataFrame pctChange() {
    return each(Series::pctChange);
  }

  private DataFrame compute(Arithmetic operation, Number other) {
    Field operand = Operands.value(table, other);
    return new DataFrame(
        table.map(
            field -> Types.isNumber(field.type()) ? operation.expression(field, operand) : null));
  }

  private DataFrame each(Function<Series, Series> call) {
    return new DataFrame(
        table.with(
            table.fields().stream()
                .map(
                    field ->
                        Types.isNumber(field.type())
                            ? call.apply(new Series(table, field)).field
                            : field)
                .toList()));
  }
}
