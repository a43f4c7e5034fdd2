package dev.cortado.dataframe.internal.io.files;

import dev.cortado.dataframe.internal.base.FrameException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.io.input.ChecksumInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Unpacks a file of text. Its first bytes say how it is packed, whatever its name is. */
public final class Compression {
  /** A pattern for the end of a file's name, packed or not. */
  public static final String SUFFIX = "(\\.(gz|bz2|xz|zst|zip))?";

  static final String ZIP = "PK\3\4";
  private static final int BUFFER_BYTES = 1 << 16;

  private Compression() {}

  /** What a stream that starts with {@code head} holds; the same stream if it is not packed. */
  static InputStream unpack(String head, InputStream in) throws IOException {
    if (head.startsWith("\37\213")) {
      return new GZIPInputStream(in, BUFFER_BYTES);
    }
    // Parallel packers write several streams, one after another.
    if (head.startsWith("BZh") && head.startsWith("1AY&SY", 4)) {
      return new BZip2CompressorInputStream(in, true);
    }
    if (head.startsWith("\3757zXZ")) {
      return XZCompressorInputStream.builder()
          .setInputStream(in)
          .setDecompressConcatenated(true)
          .get();
    }
    return head.startsWith("(\265/\375") ? new ZstdCompressorInputStream(withEndFrame(in)) : in;
  }

  /**
   * zstd-jni 1.5.7 misses that a file is cut short if its last frame starts in the last buffer. A
   * frame of padding after it is skipped in a whole file, and is an error in any other.
   */
  private static InputStream withEndFrame(InputStream in) {
    byte[] frame = Arrays.copyOf(new byte[] {0x50, 0x2A, 0x4D, 0x18, 0, 1, 0, 0}, 8 + 256);
    return new SequenceInputStream(in, new ByteArrayInputStream(frame));
  }

  /** The one file in a zip archive. */
  static InputStream unzip(String name, Path file, ReadJob job) throws IOException {
    ZipFile zip = open(name, file);
    try {
      ZipArchiveEntry entry = onlyEntry(name, zip);
      job.expect(entry.getSize());
      InputStream checked =
          ChecksumInputStream.builder()
              .setInputStream(zip.getInputStream(entry))
              .setChecksum(new CRC32())
              .setExpectedChecksumValue(entry.getCrc())
              .get();
      return new ProxyInputStream(job.counting(checked)) {
        @Override
        public void close() throws IOException {
          zip.close();
        }
      };
    } catch (IOException | RuntimeException e) {
      zip.close();
      throw e;
    }
  }

  private static ZipFile open(String name, Path file) {
    try {
      return ZipFile.builder().setPath(file).get();
    } catch (IOException e) {
      throw new FrameException(
          name
              + " is a zip archive or a workbook, and is cut short or damaged. Get it again; for a workbook, use readExcel.",
          e);
    }
  }

  private static ZipArchiveEntry onlyEntry(String name, ZipFile zip) {
    if (zip.getEntry("[Content_Types].xml") != null) {
      throw new FrameException(name + " is a workbook. Use readExcel.");
    }
    // macOS adds hidden files of its own.
    List<ZipArchiveEntry> files =
        Collections.list(zip.getEntries()).stream()
            .filter(entry -> !entry.isDirectory() && !entry.getName().matches("(?s)(.*/)?\\.[^/]*"))
            .toList();
    if (files.size() != 1) {
      throw new FrameException(
          "%s is a zip archive of %s, %s. Unpack it, and read one of them or their folder."
              .formatted(
                  name,
                  Notices.count(files.size(), "file"),
                  files.stream().limit(5).map(entry -> Notices.quote(entry.getName())).toList()));
    }
    if (!zip.canReadEntryData(files.get(0))) {
      throw new FrameException(
          name + " has a password, or is packed in an unusual way. Unpack it first.");
    }
    return files.get(0);
  }
}
