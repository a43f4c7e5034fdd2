package dev.cortado.dataframe.internal.io.typing;

import dev.cortado.dataframe.internal.store.Cell;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Reads true and false, in any letter case.
 *
 * @param asked whether the user named the type, which lets in 1, 0, yes, no and their like
 */
record BooleanParser(boolean asked) implements ValueParser {
  @Override
  public int read(byte[] text, long cell, long[] values, int at) {
    if (spells(text, cell, "true") || (asked && Cell.string(text, cell).matches("(?i)1|t|y|yes"))) {
      values[at] = 1;
    } else if (spells(text, cell, "false")
        || (asked && Cell.string(text, cell).matches("(?i)0|f|n|no"))) {
      values[at] = 0;
    } else {
      return Traits.FAILED;
    }
    return 0;
  }

  @Override
  public DataType type(int traits) {
    return DataTypes.BooleanType;
  }

  @Override
  public String noun() {
    return "true or false";
  }

  private static boolean spells(byte[] text, long cell, String word) {
    int start = Cell.start(cell);
    boolean same = Cell.length(cell) == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = (text[start + i] | 0x20) == word.charAt(i);
    }
    return same;
  }
}
