package dev.cortado.dataframe;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Seeded tables of awkward values, with empty partitions and nulls in every column but the first.
 */
public final class RandomTables {
  /** The types that the column store has encodings for. {@code h} is a random long. */
  private static final List<String> FLAT =
      List.of(
          "h % 2 = 0",
          "array(-2147483648, 2147483647, int(h % 1000))[pmod(h, 3)]",
          "array(-9223372036854775808L, 9223372036854775807L, h)[pmod(h, 3)]",
          "h % 1000000 / 100d",
          "array(-0d, 0d, double('nan'), double('inf'), -1e300, 4.9e-324, h / 7e12)[pmod(h, 7)]",
          "cast(h % 1000000000000000000 * 0.001 as decimal(18, 3))",
          "array('', ' a', 'a,b', 'say \"hi\"', 'x\\ny', '=1+1', 'é😀', '007', 'NaN', 'Source: x',"
              + " string(x'61ff62'))[pmod(h, 11)]",
          "concat('t', h)",
          "date_add(date'1970-01-01', int(h % 3200000))",
          "timestamp_micros(h % 5000000000000000)",
          "cast(timestamp_millis(h % 5000000000000) as timestamp_ntz)",
          "cast(null as string)");

  private static final List<String> OTHER =
      List.of(
          "tinyint(h % 100)",
          "smallint(h % 30000)",
          "float(h / 3e15)",
          "cast(h / 7 as decimal(30, 9))",
          "binary(string(h))",
          "array(h, null)",
          "map(string(h), named_struct('day', date'1500-03-01', 'd', -0d))",
          "make_dt_interval(0, 0, 0, h % 1000)",
          "make_ym_interval(0, int(h % 1000))",
          "string(h % 9) collate utf8_lcase");

  private RandomTables() {}

  public static Dataset<Row> flat(long seed, int rows) {
    return table(seed, rows, FLAT);
  }

  public static Dataset<Row> everyType(long seed, int rows) {
    return table(seed, rows, Stream.concat(FLAT.stream(), OTHER.stream()).toList());
  }

  /** As text, which tells -0.0 from 0.0 and one scale from another, as equal rows do not. */
  public static List<String> texts(List<Row> rows) {
    return rows.stream()
        .map(
            row -> Arrays.deepToString(IntStream.range(0, row.size()).mapToObj(row::get).toArray()))
        .toList();
  }

  /** Of five partitions, the first and the fourth are empty. */
  private static Dataset<Row> table(long seed, int rows, List<String> values) {
    String[] columns = new String[values.size() + 1];
    columns[0] = "id";
    for (int i = 1; i < columns.length; i++) {
      columns[i] = "if(pmod(hash(h, %d), 9) = 0, null, %s) c%d".formatted(i, values.get(i - 1), i);
    }
    int each = rows / 3;
    return TestSpark.session()
        .range(0, 5L * each, 1, 5)
        .where("id div %d not in (0, 3)".formatted(each))
        .selectExpr("id", "xxhash64(id, %d) h".formatted(seed))
        .selectExpr(columns);
  }
}
