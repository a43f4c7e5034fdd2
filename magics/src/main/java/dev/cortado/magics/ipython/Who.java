package dev.cortado.magics.ipython;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.job.ui.Widget;
import dev.cortado.kernel.cell.MagicCall;
import dev.cortado.kernel.eval.Variable;
import dev.cortado.magics.Frames;
import dev.cortado.magics.table.Tables;
import java.lang.reflect.Array;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;

/** {@code %who}. */
public final class Who {
  private Who() {}

  static Object table(MagicCall call) {
    List<Variable> variables = call.notebook().evaluator().variables();
    return variables.isEmpty()
        ? "There are no variables yet."
        : Tables.ofText(
            List.of("Variable", "Type", "Value"),
            variables.stream()
                .map(it -> List.of(it.name(), it.type(), glance(it.value())))
                .toList());
  }

  /** Only simple values are written out: any other toString may be slow, or run a query. */
  public static String glance(@Nullable Object value) {
    if (value instanceof Dataset || value instanceof DataFrame) {
      return "columns " + String.join(", ", Frames.columns(value));
    } else if (value instanceof Widget<?> widget) {
      return glance(widget.value());
    } else if (value instanceof Collection<?> items) {
      return "size " + items.size();
    } else if (value instanceof Map<?, ?> map) {
      return "size " + map.size();
    } else if (value == null) {
      return "(null)";
    } else if (value.getClass().isArray()) {
      return "length " + Array.getLength(value);
    }
    boolean simple =
        value instanceof Number
            || value instanceof CharSequence
            || value instanceof Boolean
            || value instanceof Character
            || value instanceof Enum
            || value instanceof TemporalAccessor;
    return simple ? value.toString() : "an object";
  }
}
