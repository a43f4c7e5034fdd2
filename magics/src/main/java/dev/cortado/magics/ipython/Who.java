package dev.cortado.magics.ipython;
import dev.cortado.magics.Glance;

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
final class Who {
  private Who() {}

  static Object table(MagicCall call) {
    List<Variable> variables = call.notebook().evaluator().variables();
    return variables.isEmpty()
        ? "There are no variables yet."
        : Tables.ofText(
            List.of("Variable", "Type", "Value"),
            variables.stream()
                .map(it -> List.of(it.name(), it.type(), Glance.of(it.value())))
                .toList());
  }
}
