package dev.cortado.dataframe.internal.io.csv;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Bytes of a local file that were read once and can be read again, on any thread. */
final class FileRange {
  private final String name;
  private final Path file;
  private final long offset;
  private final int length;
  private final long checksum;

  FileRange(String name, Path file, long offset, byte[] bytes) {
    this.name = name;
    this.file = file;
    this.offset = offset;
    this.length = bytes.length;
    this.checksum = checksum(bytes);
  }

  byte[] read() {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      byte[] bytes = new byte[length];
      if (in.readNBytes(bytes, 0, length) < length || checksum(bytes) != checksum) {
        throw new FrameException(name + " changed while it was being read. Read it again.");
      }
      return bytes;
    } catch (IOException e) {
      throw IoFailures.reading(name, e);
    }
  }

  private static long checksum(byte[] bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return checksum.getValue();
  }
}
