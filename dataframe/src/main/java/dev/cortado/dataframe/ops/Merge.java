package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Joins;
import dev.cortado.dataframe.plan.Order;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.plan.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;

/** A join with pandas' keys, columns and order. */
public final class Merge {
  /** Which rows without a partner are kept. */
  public enum How {
    INNER("inner"),
    LEFT("left"),
    RIGHT("right"),
    OUTER("full"),
    CROSS("cross"),
    LEFT_ANTI("left"),
    RIGHT_ANTI("right");

    private final String join;

    How(String join) {
      this.join = join;
    }
  }

  private final Table left;
  private final Table right;
  private final List<Field> leftKeys;
  private final List<Field> rightKeys;
  private final How how;

  /** The left's columns and ordinal, then the right's. */
  private final Table joined;

  public Merge(Table left, List<Field> leftKeys, Table right, List<Field> rightKeys, How how) {
    this.left = left;
    this.right = right;
    this.leftKeys = leftKeys;
    this.rightKeys = rightKeys;
    this.how = how;
    this.joined = Joins.of(left, right, how.join, this::keysMatch);
  }

  private Column keysMatch(List<Column> ofLeft, List<Column> ofRight) {
    Column condition = lit(true);
    for (int k = 0; k < leftKeys.size(); k++) {
      DataType type = keyType(k);
      Column match =
          key(ofLeft, left, leftKeys.get(k), type)
              .eqNullSafe(key(ofRight, right, rightKeys.get(k), type));
      condition = k == 0 ? match : condition.and(match);
    }
    return condition;
  }

  private static Column key(List<Column> columns, Table table, Field field, DataType type) {
    Column value = columns.get(table.fields().indexOf(field));
    if (Types.isFloating(field.type())) {
      value = org.apache.spark.sql.functions.nanvl(value, lit(null));
    }
    return Casts.widen(value, field.type(), type);
  }

  private DataType keyType(int k) {
    Field a = leftKeys.get(k);
    Field b = rightKeys.get(k);
    if (!Types.areAlike(a.type(), b.type())) {
      throw new FrameException(
          "merge cannot match the left key %s with the right key %s. Give them one type with astype."
              .formatted(a.describe(), b.describe()));
    }
    return Types.common(a.type(), b.type());
  }

  /** The result; {@code indicator} adds the column {@code _merge}. */
  public Table table(String leftSuffix, String rightSuffix, boolean indicator) {
    Term leftPlace = joined.term(left.fields().size());
    Term rightPlace = joined.term(joined.fields().size() - 1);
    List<Field> fromLeft = Table.named(left.names(), joined.terms());
    List<Field> fromRight = new ArrayList<>();
    right.fields().forEach(field -> fromRight.add(new Field(field.name(), ofRight(field))));
    List<Order.Key> order = new ArrayList<>();
    for (int k = 0; k < leftKeys.size(); k++) {
      String name = leftKeys.get(k).name();
      Term key = eitherKey(k);
      if (name.equals(rightKeys.get(k).name())) {
        fromLeft.set(left.fields().indexOf(leftKeys.get(k)), new Field(name, key));
        fromRight.removeIf(field -> field.name().equals(name));
      }
      if (how == How.OUTER) {
        // pandas puts a missing time first here, and any other missing key last.
        order.add(new Order.Key(key, false, !Types.isTime(key.type())));
      }
    }
    List<Field> fields = suffixed(fromLeft, fromRight, leftSuffix);
    fields.addAll(suffixed(fromRight, fromLeft, rightSuffix));
    if (indicator) {
      Column origin =
          when(rightPlace.column().isNull(), "left_only")
              .when(leftPlace.column().isNull(), "right_only")
              .otherwise("both");
      Term term = joined.derive(origin, leftPlace, rightPlace);
      fields.add(
          new Field("_merge", term.withCategories(List.of("left_only", "right_only", "both"))));
    }
    checkDistinct(fields);
    Table result = joined.with(fields).with(joined.order().sortedBy(order));
    if (how == How.LEFT_ANTI || how == How.RIGHT_ANTI) {
      Term partner = how == How.LEFT_ANTI ? rightPlace : leftPlace;
      return result.where(partner.column().isNull(), List.of(partner));
    }
    return result;
  }

  private Term ofRight(Field field) {
    return joined.term(left.fields().size() + 1 + right.fields().indexOf(field));
  }

  /** A key's value from whichever side has the row. */
  private Term eitherKey(int k) {
    Term a = joined.term(left.fields().indexOf(leftKeys.get(k)));
    Term b = ofRight(rightKeys.get(k));
    if (how != How.OUTER) {
      return how.join.equals("right") ? b : a;
    }
    DataType type = keyType(k);
    return joined.derive(coalesce(a.value().cast(type), b.value().cast(type)), a, b);
  }

  private static List<Field> suffixed(List<Field> fields, List<Field> others, String suffix) {
    Set<String> taken = new HashSet<>();
    others.forEach(other -> taken.add(other.name()));
    List<Field> renamed = new ArrayList<>();
    for (Field field : fields) {
      renamed.add(
          taken.contains(field.name()) ? new Field(field.name() + suffix, field.term()) : field);
    }
    return renamed;
  }

  private static void checkDistinct(List<Field> fields) {
    Set<String> seen = new HashSet<>();
    for (Field field : fields) {
      if (!seen.add(field.name())) {
        throw new FrameException(
            "merge would make two columns named \"%s\". Rename or drop one first, or pass other suffixes."
                .formatted(field.name()));
      }
    }
  }
}
