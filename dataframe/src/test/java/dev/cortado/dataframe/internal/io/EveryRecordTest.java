package dev.cortado.dataframe.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Of seeded tables with awkward first and last rows, every record comes back, and nothing else. */
class EveryRecordTest extends FileTestBase {
  private static final List<String> LABELS =
      List.of(
          "Dee",
          "EUR",
          "kg",
          "Total",
          "Total Recall",
          "Sum",
          "Printed T-shirt",
          "Note: fragile",
          "Source",
          "#12",
          "#ff0000",
          "* starred",
          "Mary Ann van der Berg",
          "© Studio");
  private static final List<String> NOT_NUMBERS =
      List.of("", "", "-", "absent", "not sure yet", "NA", "?");
  private static final List<String> GAP = List.of("");

  /** The lines of a file, and the first cells of those that are records. */
  private record Table(List<String> header, List<List<String>> lines, List<Object> labels) {}

  private static String pick(List<String> values, Random random) {
    return values.get(random.nextInt(values.size()));
  }

  private static Table table(Random random) {
    int width = 2 + random.nextInt(5);
    List<String> header = IntStream.range(0, width).mapToObj(column -> "c" + column).toList();
    List<List<String>> lines = new ArrayList<>();
    if (random.nextInt(4) == 0) {
      lines.addAll(List.of(List.of("Results for March"), GAP));
    }
    lines.add(header);
    if (random.nextInt(3) == 0) {
      lines.add(GAP);
    }
    int awkwardFirst = random.nextInt(3);
    int awkwardLast = random.nextInt(4);
    int count = awkwardFirst + 8 + random.nextInt(6) + awkwardLast;
    List<Object> labels = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      boolean awkward = row < awkwardFirst || row >= count - awkwardLast;
      List<String> record =
          new ArrayList<>(List.of(awkward ? pick(LABELS, random) : "item " + row));
      double numbers = awkward ? random.nextInt(3) / 2.0 : 1;
      while (record.size() < width) {
        // No value can be the sum of eight others.
        record.add(
            random.nextDouble() < numbers
                ? "" + (20 + random.nextInt(80))
                : pick(NOT_NUMBERS, random));
      }
      labels.add(record.get(0));
      lines.add(record);
    }
    if (random.nextInt(4) == 0) {
      lines.addAll(List.of(GAP, List.of("Source: the office")));
    }
    return new Table(header, lines, labels);
  }

  private Dataset<Row> asCsv(Table table, String separator) {
    return csv(
        String.join("\n", table.lines.stream().map(line -> String.join(separator, line)).toList()));
  }

  private Dataset<Row> asSheet(Table table) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook workbook = new Workbook(bytes, "Test", "1.0")) {
      Worksheet sheet = workbook.newWorksheet("S");
      for (int row = 0; row < table.lines.size(); row++) {
        for (int column = 0; column < table.lines.get(row).size(); column++) {
          sheet.value(row, column, table.lines.get(row).get(column));
        }
      }
    }
    return PD.readExcel(file("t.xlsx", bytes.toByteArray())).toDataset();
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "sheet"})
  void everyRecordComesBack(String kind) throws IOException {
    Random seeds = new Random(kind.hashCode());
    for (int i = 0; i < Integer.getInteger("seeds", 60); i++) {
      Table table = table(new Random(seeds.nextLong()));
      Dataset<Row> read = kind.equals("sheet") ? asSheet(table) : asCsv(table, kind);
      assertThat(read.columns()).as("%s", table.lines).containsExactlyElementsOf(table.header);
      assertThat(column(read, "c0")).as("%s", table.lines).isEqualTo(table.labels);
    }
  }
}
