package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.UserColumns;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code eval}: columns computed from text. */
public final class Formulas {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("\\s*(?:`([^`]+)`|([\\p{L}_][\\p{L}\\p{N}_]*))\\s*=(?!=)(.*)");

  private Formulas() {}

  public static LogicalFrame evaluate(LogicalFrame frame, String text) {
    List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
    if (lines.isEmpty() || !ASSIGNMENT.matcher(lines.get(0)).matches()) {
      return frame.withValues(List.of(new Field(text.strip(), column(frame, text))));
    }
    LogicalFrame result = frame;
    for (String line : lines) {
      Matcher parts = ASSIGNMENT.matcher(line);
      if (!parts.matches()) {
        throw new FrameException(
            "With several lines, each must name its column, as in c = a + b; but one is: "
                + line.strip());
      }
      String name = parts.group(1) != null ? parts.group(1) : parts.group(2);
      result = result.assign(name, column(result, parts.group(3)));
    }
    return result;
  }

  /** A test of a missing value is false. */
  private static ColumnExpr column(LogicalFrame frame, String text) {
    ColumnExpr value = new UserColumns(frame).condition(text);
    return Types.isBoolean(value.type())
        ? derive(frame, value.present().and(value.column()), value)
        : value;
  }
}
