package dev.cortado.dataframe.internal.io.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.io.files.ReadJob;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Looks over a workbook as a zip archive, before any of it is parsed. */
final class Archive {
  private static final long MOST_UNPACKED_BYTES = 4L << 30;
  private static final int MOST_PROPERTY_BYTES = 1 << 16;

  /** A workbook's shared texts are held in the heap, where they take a few times their size. */
  private static final int HEAP_PER_SHARED_BYTE = 4;

  private Archive() {}

  /**
   * Refuses a workbook that is damaged or too large.
   *
   * @return whether {@link SheetOutput} wrote it, and nothing has saved it since
   */
  static boolean check(String name, Path file, ReadJob job) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      if (zip.getEntry("[Content_Types].xml") == null
          || zip.stream()
              .noneMatch(entry -> entry.getName().matches("(?i)xl/workbook\\d*\\.xml"))) {
        throw new FrameException(
            name
                + " is a zip archive, but no .xlsx workbook. Unpack it or, if it is .ods, .xlsb or .numbers, save it as .xlsx.");
      }
      long total = zip.stream().mapToLong(ZipEntry::getSize).sum();
      if (total > MOST_UNPACKED_BYTES) {
        throw new FrameException(
            "%s unpacks to more than the limit of %s GB. Save the sheet as CSV."
                .formatted(name, MOST_UNPACKED_BYTES >> 30));
      }
      job.expect(total);
      for (ZipEntry entry : zip.stream().toList()) {
        if (entry.getName().contains("sharedStrings")
            && entry.getSize() * HEAP_PER_SHARED_BYTE > Runtime.getRuntime().maxMemory()) {
          throw new FrameException(
              "%s has %s MB of text, past the limit of a quarter of the heap. Save the sheet as CSV."
                  .formatted(name, entry.getSize() >> 20));
        }
        checkSize(zip, entry, job);
      }
      return isOurs(zip);
    }
  }

  /** The limits are checked against stated sizes, so those must be true. */
  private static void checkSize(ZipFile zip, ZipEntry entry, ReadJob job) throws IOException {
    try (InputStream in = job.counting(zip.getInputStream(entry))) {
      byte[] buffer = new byte[1 << 16];
      long left = entry.getSize();
      for (int read = in.read(buffer); read >= 0 && left >= 0; read = in.read(buffer)) {
        left -= read;
      }
      if (left != 0) {
        throw new ZipException(entry.getName() + " is not of its stated size");
      }
    }
  }

  private static boolean isOurs(ZipFile zip) throws IOException {
    ZipEntry properties = zip.getEntry("docProps/app.xml");
    if (properties == null) {
      return false;
    }
    try (InputStream in = zip.getInputStream(properties)) {
      return new String(in.readNBytes(MOST_PROPERTY_BYTES), UTF_8)
          .contains("<Application>" + SheetOutput.APPLICATION + "<");
    }
  }
}
