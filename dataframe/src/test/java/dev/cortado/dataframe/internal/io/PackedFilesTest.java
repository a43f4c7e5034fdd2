package dev.cortado.dataframe.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that is compressed, or in UTF-16. */
class PackedFilesTest extends FileTestBase {
  private static final String CSV = "n,t\n1,Malmö\n2,b\n";
  private static final String JSON = "{\"n\":1,\"t\":\"Malmö\"}\n{\"n\":2,\"t\":\"b\"}\n";
  private static final String TABLE = "n:bigint t:string | 1,Malmö | 2,b";

  /** A stream for each line, as parallel packers write several. */
  private static byte[] packed(String kind, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String line : text.lines().toList()) {
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(kind, bytes)) {
        out.write((line + "\n").getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(String text, String... names) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(text.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @CsvSource({"gz,gz", "bzip2,bz2", "xz,xz", "zstd,zst"})
  void compressedFilesAreReadWholeOrNotAtAll(String kind, String suffix) throws IOException {
    byte[] bytes = packed(kind, CSV);
    file("d/t.csv." + suffix, bytes);
    assertThat(show(PD.readCsv(path("d")).toDataset())).isEqualTo(TABLE);
    assertThat(show(PD.readJson(file("t.json", packed(kind, JSON))).toDataset())).isEqualTo(TABLE);
    assertRefused(
        () -> PD.readCsv(file("cut.csv", Arrays.copyOf(bytes, bytes.length - 5))), "cut.csv");
  }

  @Test
  void aZipArchiveMustHoldOneFile() throws IOException {
    byte[] bytes = zip(CSV, "d/", "d/t.csv", "__MACOSX/d/._t.csv");
    assertThat(show(PD.readCsv(file("t.zip", bytes)).toDataset())).isEqualTo(TABLE);
    assertThat(show(PD.readJson(file("t.zip", zip(JSON, "t"))).toDataset())).isEqualTo(TABLE);
    String two = file("two.zip", zip(CSV, "a.csv", "b.csv"));
    assertRefused(() -> PD.readCsv(two), "2 files", "b.csv");
    PD.of(csv(CSV)).toExcel(path("t.xlsx"));
    assertRefused(() -> PD.readCsv(path("t.xlsx")), "readExcel");
    byte[] damaged = zip(CSV, "t");
    damaged[44] ^= 1;
    assertRefused(() -> PD.readCsv(file("bad.zip", damaged)), "bad.zip", "Checksum");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkNamesTheEncoding(String name) {
    Charset encoding = Charset.forName(name);
    assertThat(show(PD.readCsv(file("t.csv", ("\uFEFF" + CSV).getBytes(encoding))).toDataset()))
        .isEqualTo(TABLE);
    assertThat(show(PD.readJson(file("t.json", ("\uFEFF" + JSON).getBytes(encoding))).toDataset()))
        .isEqualTo(TABLE);
  }

  @Test
  void aDownloadBesideItsUnpackedFileIsNotReadTwice() throws IOException {
    file("both/a.csv", CSV);
    file("both/a.csv.zip", zip(CSV, "a.csv"));
    assertThat(show(PD.readCsv(path("both")).toDataset())).isEqualTo(TABLE);
    assertThat(notices()).contains("left out 1 file", "a.csv.zip");
  }
}
