package dev.cortado.dataframe.internal.io.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cortado.dataframe.internal.base.FrameException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of file that can be read, and how a file of another kind gives itself away. */
public enum Format {
  CSV("csv|tsv|tab|txt|psv|dat", "CSV"),
  JSON("json|jsonl|ndjson|geojson", "JSON"),
  EXCEL("xlsx|xlsm|xls", "a workbook"),
  PARQUET("parquet|parq|pq", "Parquet"),
  ORC("orc", "ORC");

  /** How many bytes {@link #check} looks at. */
  public static final int HEAD_BYTES = 512;

  private final String extensions;
  private final String description;

  Format(String extensions, String description) {
    this.extensions = extensions;
    this.description = description;
  }

  Pattern fileNames() {
    return Pattern.compile("(?is).*\\.(" + extensions + ")" + Compression.SUFFIX);
  }

  /** Refuses a file whose first bytes show that it is of another format. */
  public void check(String name, byte[] firstBytes) {
    String head = new String(firstBytes, ISO_8859_1);
    if (head.isEmpty() && this != CSV && this != JSON) {
      throw empty(name);
    }
    String other = otherKind(head);
    if (other != null) {
      throw new FrameException(name + " is not " + description + ": it " + other + ".");
    }
  }

  public static FrameException empty(String name) {
    return new FrameException(name + " is empty. Check the export or download that made it.");
  }

  private @Nullable String otherKind(String head) {
    if (head.startsWith(Compression.ZIP)) {
      return this == EXCEL
          ? null
          : "is a workbook or a zip archive. Use readExcel, or unpack it first";
    }
    if (head.startsWith("PAR1") && (this == PARQUET || head.indexOf(0) > 0)) {
      return this == PARQUET ? null : "is Parquet. Use readParquet";
    }
    if (head.startsWith("ORC") && (this == ORC || head.indexOf(0) > 0)) {
      return this == ORC ? null : "is ORC. Use readOrc";
    }
    if (head.startsWith("\320\317\021\340")) {
      return this == EXCEL ? null : "is an .xls workbook. Use readExcel";
    }
    if (head.startsWith("%PDF-") || head.startsWith("\211PNG") || head.startsWith("\377\330\377")) {
      return "is a PDF or a picture. Export the data as a table";
    }
    if (head.startsWith("7z\274\257")
        || head.startsWith("Rar!\32")
        || head.startsWith("ustar", 257)) {
      return "is a 7z, rar or tar archive. Unpack it first";
    }
    String text = head.replace("\357\273\277", "").stripLeading().toLowerCase(Locale.ROOT);
    if (text.startsWith("<!doctype html") || text.startsWith("<html") || text.startsWith("<?xml")) {
      return "is a web page or XML. If it was downloaded, use the link to the raw file";
    }
    if (text.startsWith("version https://git-lfs")) {
      return "is a Git LFS pointer. Run git lfs pull";
    }
    if (this != JSON && text.matches("(?s)(\\[\\s*)?\\{\\s*\"[^\"]*\"\\s*:.*")) {
      return "is JSON. Use readJson";
    }
    return this == CSV || this == JSON
        ? null
        : "does not start like one. If it is text, use readCsv";
  }
}
