package dev.cortado.dataframe.internal.io.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One file to read.
 *
 * @param name as messages name it
 * @param file where it lies, if on this machine
 */
public record InputFile(String name, long size, Opener opener, @Nullable Path file) {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final int BUFFER_BYTES = 1 << 16;

  /** Opens the file's bytes, any number of times. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /**
   * A source's text.
   *
   * @param bytes meant to be UTF-8, and not yet checked
   * @param offset where these very bytes start in the local file; -1 if they are not found there
   */
  public record Text(InputStream bytes, long offset) implements Closeable {
    @Override
    public void close() throws IOException {
      bytes.close();
    }
  }

  static InputFile local(String name, Path file) throws IOException {
    return new InputFile(
        name,
        Files.size(file),
        () -> Files.newInputStream(file),
        Files.isRegularFile(file) ? file : null);
  }

  /** The file on this machine, or a copy that lasts as long as the job. */
  public Path localFile(ReadJob job) throws IOException {
    if (file != null) {
      return file;
    }
    Path copy = job.temporaryFile();
    try (InputStream in = opener.open();
        OutputStream out = Files.newOutputStream(copy)) {
      job.counting(in).transferTo(out);
    }
    return copy;
  }

  /** Refuses a file of another format. */
  public void check(Format format) throws IOException {
    try (InputStream in = opener.open()) {
      format.check(name, in.readNBytes(Format.HEAD_BYTES));
    }
  }

  /** Opens the text: unpacked, as UTF-8, and past any byte-order mark. */
  public Text openText(Format format, Charset encoding, ReadJob job) throws IOException {
    InputStream raw = opener.open();
    try {
      InputStream in = new BufferedInputStream(job.counting(raw));
      boolean verbatim = file != null;
      if (Arrays.equals(peek(in, 2), new byte[] {0x1F, (byte) 0x8B})) {
        in = new BufferedInputStream(new GZIPInputStream(in, BUFFER_BYTES));
        verbatim = false;
      }
      format.check(name, peek(in, Format.HEAD_BYTES));
      if (!encoding.equals(UTF_8)) {
        in =
            new BufferedInputStream(
                ReaderInputStream.builder()
                    .setReader(new InputStreamReader(in, encoding.newDecoder()))
                    .setCharsetEncoder(UTF_8.newEncoder())
                    .get());
        verbatim = false;
      }
      int skipped = Arrays.equals(peek(in, 3), BYTE_ORDER_MARK) ? in.readNBytes(3).length : 0;
      return new Text(in, verbatim ? skipped : -1);
    } catch (IOException | RuntimeException e) {
      raw.close();
      throw e;
    }
  }

  private static byte[] peek(InputStream in, int length) throws IOException {
    in.mark(length);
    byte[] bytes = in.readNBytes(length);
    in.reset();
    return bytes;
  }
}
