package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.ops.WindowOps;
import java.util.function.Function;

/**
 * The rows that a window moves along, and where its results go.
 *
 * @param result makes a Series or a frame, with a call on each column that suits it
 */
record Target<T>(WindowOps rows, Function<Along, T> result) {
  T each(Function<Field, ColumnExpr> call) {
    return result.apply(new Along(Types::isArithmetic, (same, field) -> call.apply(field)));
  }
}
