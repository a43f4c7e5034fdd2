package dev.cortado.dataframe.internal.model;

import dev.cortado.common.Spelling;
import dev.cortado.dataframe.internal.base.FrameException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Named columns on a set of rows, in a total order. Immutable, but for the caches it may use. */
public record LogicalFrame(RowSet rows, Order order, List<Field> fields, Lineage lineage) {
  public LogicalFrame {
    fields = List.copyOf(fields);
  }

  /** All of a source, in its own order. */
  public LogicalFrame(RowSet rows, List<Field> fields) {
    this(rows, Order.NATURAL, fields, new Lineage(null, 0));
  }

  public SparkSession session() {
    return rows.session();
  }

  public StructType schema() {
    return new StructType(
        fields.stream()
            .map(field -> DataTypes.createStructField(field.name(), field.type(), true))
            .toArray(StructField[]::new));
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  public List<ColumnExpr> exprs() {
    return fields.stream().map(Field::expr).toList();
  }

  public ColumnExpr expr(int index) {
    return fields.get(index).expr();
  }

  /** The one column with exactly this name. */
  public Field field(String name) {
    List<Field> found = fields.stream().filter(field -> field.name().equals(name)).toList();
    if (found.isEmpty()) {
      throw noSuchColumn(name);
    }
    if (found.size() > 1) {
      throw new FrameException(
          "%d columns are named \"%s\". Give each its own name with setColumns(names...)."
              .formatted(found.size(), name));
    }
    return found.get(0);
  }

  public FrameException noSuchColumn(String name) {
    return new FrameException(
        "There is no column \"" + name + "\". " + Spelling.advice(name, names()));
  }

  public List<Field> fields(List<String> names) {
    return names.stream().map(this::field).toList();
  }

  /** The named columns or, if none is named, all. */
  public List<Field> fieldsOrAll(List<String> names) {
    return names.isEmpty() ? fields : fields(names);
  }

  /** The columns other than the named ones, which must exist. */
  public List<Field> fieldsExcept(List<String> names) {
    Set<String> known = new HashSet<>(names());
    for (String name : names) {
      if (!known.contains(name)) {
        throw noSuchColumn(name);
      }
    }
    Set<String> unwanted = Set.copyOf(names);
    return fields.stream().filter(field -> !unwanted.contains(field.name())).toList();
  }

  public LogicalFrame with(List<Field> newFields) {
    return new LogicalFrame(rows, order, newFields, lineage);
  }

  public LogicalFrame with(Order newOrder) {
    return new LogicalFrame(rows, newOrder, fields, lineage);
  }

  public LogicalFrame with(RowSet newRows) {
    return new LogicalFrame(newRows, order, fields, lineage);
  }

  /** With a column in the place of its namesake, or else at the end. */
  public LogicalFrame assign(String name, ColumnExpr expr) {
    List<Field> changed = new ArrayList<>(fields);
    if (names().contains(name)) {
      changed.set(fields.indexOf(field(name)), new Field(name, expr));
    } else {
      changed.add(new Field(name, expr));
    }
    return with(changed);
  }

  /** The first columns, as many as there are names, under those names. */
  public LogicalFrame named(List<String> names) {
    return with(named(names, exprs()));
  }

  public static List<Field> named(List<String> names, List<ColumnExpr> exprs) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      fields.add(new Field(names.get(i), exprs.get(i)));
    }
    return fields;
  }

  /** The expressions under a prefix and their numbers from 0: names that are safe in any call. */
  public LogicalFrame numbered(String prefix, List<ColumnExpr> exprs) {
    List<Field> numbered = new ArrayList<>();
    exprs.forEach(expr -> numbered.add(new Field(prefix + numbered.size(), expr)));
    return with(numbered);
  }

  /** An equal frame, whose cache is its own. */
  public LogicalFrame fork() {
    return new LogicalFrame(rows, order, fields, new Lineage(lineage, lineage.cutSize));
  }

  /** An equal frame that does not see this one's own cache. */
  public LogicalFrame uncached() {
    return new LogicalFrame(rows, order, fields, lineage.beforeThis());
  }

  /** An equal frame whose plans start from a snapshot of it. */
  public LogicalFrame cutAt(Lineage.Snapshot checkpoint) {
    Lineage cut = new Lineage(lineage, lineage.cutSize + planSize());
    cut.snapshot(checkpoint);
    return new LogicalFrame(rows, order, fields, cut);
  }

  /**
   * An aggregation of the work of planning this frame, which counts a part each time it is used.
   */
  public int planSize() {
    int whole =
        Math.max(ColumnExpr.planSize(rows, exprs()), ColumnExpr.planSize(rows, order.exprs()));
    return Math.max(0, whole - lineage.cutSize);
  }
}
