package dev.cortado.dataframe.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files large enough to be parsed in blocks, on several threads. */
class JsonLinesTest extends FileTestBase {
  private static final int RECORDS = 8000;
  private static final String PADDING = " ".repeat(400);

  @Test
  void lateKeysAndShapesComeOutAsFromOneParser() {
    readsAsOneParserDoes(
        n ->
            "{\"k%d\": %d, \"id\": %d, \"at\": {\"f%d\": [%s]}, \"t\": \"é%d\"}"
                .formatted(n / 1500, n, n, n / 3000, n == 5000 ? "0.5" : "1", n % 5));
  }

  @Test
  void recordsMaySpanLines() {
    readsAsOneParserDoes(
        n -> n < 3000 ? "{\"id\": " + n + "}" : "{\"id\":\n" + PADDING + "\n" + n + "}");
  }

  @Test
  void aLateErrorNamesItsLineOrRecord() {
    String broken = lines(n -> n == 6000 ? "{\"id\": }" : "{\"id\": 1}\r");
    assertRefused(() -> PD.readJson(broken), "line 6001:", "not valid JSON");
    String stray = lines(n -> n == 6000 ? "{\"id\": \"x\"}" : "{\"id\": 1}");
    assertRefused(() -> PD.readJson(stray, o -> o.dtype("id", "long")), "record 6001:");
  }

  @Test
  void anObjectIsADictionaryFromItsKey1001() {
    for (int keys : new int[] {1000, 1001}) {
      String path = lines(n -> "{\"d\": {\"k" + Math.max(0, n - RECORDS + keys) + "\": 1}}");
      assertThat(PD.readJson(path).toDataset().schema().apply("d").dataType().typeName())
          .isEqualTo(keys == 1000 ? "struct" : "string");
    }
  }

  private void readsAsOneParserDoes(IntFunction<String> record) {
    String path = lines(record);
    String expected = show(PD.readJson(path, o -> o.nrows(RECORDS)).toDataset());
    assertThat(expected).contains(Integer.toString(RECORDS - 1));
    assertThat(show(PD.readJson(path).toDataset())).isEqualTo(expected);
  }

  private String lines(IntFunction<String> record) {
    return file(
        "t.jsonl",
        IntStream.range(0, RECORDS)
            .mapToObj(n -> PADDING + record.apply(n) + "\n")
            .collect(Collectors.joining()));
  }
}
