package dev.cortado.dataframe.internal.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.io.cells.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

/** How JSON is parsed: what is tolerated, the limits, and the words for what fails. */
final class Parsers {
  private static final int MOST_DEPTH = 100;

  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MOST_DEPTH)
                  .maxStringLength(Limits.FIELD_BYTES)
                  .build())
          .build();

  private Parsers() {}

  /** A parser that refuses bytes that are not UTF-8. */
  static JsonParser open(InputStream text) throws IOException {
    return JSON.createParser(new InputStreamReader(text, UTF_8.newDecoder()));
  }

  static FrameException failure(String name, JsonProcessingException failure, long line) {
    String place = name + ", line " + line + ": ";
    String message = failure.getOriginalMessage();
    if (failure instanceof StreamConstraintsException) {
      return new FrameException(
          "%sthis is past a limit: %s levels of nesting, %s MB for a text, 1,000 digits for a number."
              .formatted(place, MOST_DEPTH, Limits.FIELD_BYTES >> 20),
          failure);
    }
    if (failure instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
      return new FrameException(
          place + "the JSON ends too early. The file is cut short; get it again.", failure);
    }
    String reason =
        message.replaceFirst(
            "(?s)(: was expecting|: expected|: maybe|: enable| \\(for \\w+ starting).*", "");
    return new FrameException(
        "%sthis is not valid JSON (%s). Correct it there or, for a table of text, use readCsv."
            .formatted(place, reason),
        failure);
  }
}
