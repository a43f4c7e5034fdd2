package dev.cortado.dataframe.internal.model;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.types.DataType;

/**
 * A column: an expression under a name.
 *
 * @param label whether it names its row, as pandas' index does, and so is left out of computations
 */
public record Field(String name, ColumnExpr expr, boolean label) {
  public Field(String name, ColumnExpr expr) {
    this(name, expr, false);
  }

  public Field with(ColumnExpr values) {
    return new Field(name, values, label);
  }

  public Field named(String newName) {
    return new Field(newName, expr, label);
  }

  public Field asLabel(boolean wanted) {
    return new Field(name, expr, wanted);
  }

  public static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }

  public static List<ColumnExpr> exprs(List<Field> fields) {
    return fields.stream().map(Field::expr).toList();
  }

  public DataType type() {
    return expr.type();
  }

  /** The name and type, for a message. */
  public String describe() {
    return "\"" + name + "\" (" + Types.name(type()) + ")";
  }

  /** The expression, if its type suits {@code call}, which needs {@code wanted}. */
  public ColumnExpr require(Predicate<DataType> suits, String call, String wanted) {
    if (!suits.test(type())) {
      throw unsuitable(call, wanted);
    }
    return expr;
  }

  public ColumnExpr requireNumbers(String call) {
    return require(Types::isArithmetic, call, "numbers");
  }

  public FrameException unsuitable(String call, String wanted) {
    String note = expr.note();
    return new FrameException(
        "%s needs %s, but column \"%s\" is %s. %s"
            .formatted(
                call,
                wanted,
                name,
                Types.name(type()),
                note != null ? note : "Convert it first, with astype, toNumeric or toDatetime."));
  }
}
