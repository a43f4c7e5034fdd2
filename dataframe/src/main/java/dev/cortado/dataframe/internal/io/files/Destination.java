package dev.cortado.dataframe.internal.io.files;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.SparkSession;

/** Replaces a file in one step, so that a write that fails or is interrupted loses nothing. */
public final class Destination {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Writes a file's bytes. It may close the stream. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private Destination() {}

  /** Writes the content, packed if the name ends in {@code .gz}. */
  public static void replace(String path, SparkSession session, Content content) {
    if (InputFiles.isWebAddress(path)) {
      throw new FrameException("Cannot write to a web address. Give a file's path.");
    }
    if (path.matches("(?is).*\\.(zip|bz2|xz|zst|xls)")) {
      throw new FrameException(
          "Cannot write "
              + path
              + ": that name promises a format that is not written. Use .gz for a packed file, and .xlsx for a workbook.");
    }
    try {
      if (HadoopFiles.handles(path)) {
        HadoopFiles.replace(path, session, content);
      } else {
        replace(LocalPaths.of(path), content);
      }
    } catch (IOException | UncheckedIOException e) {
      throw failure(path, e);
    }
  }

  static FrameException isFolder(String path) {
    return new FrameException(
        "Cannot write " + path + ": it is a folder or a device. Give a file's name.");
  }

  static void fill(OutputStream file, String name, Content content) throws IOException {
    boolean packed = name.toLowerCase(Locale.ROOT).endsWith(".gz");
    try (OutputStream out =
        new BufferedOutputStream(
            packed ? new GZIPOutputStream(file, BUFFER_BYTES) : file, BUFFER_BYTES)) {
      content.writeTo(out);
    }
  }

  /** Writes the content to a file on this machine, packed if its name ends in {@code .gz}. */
  public static void replace(Path file, Content content) {
    try {
      replaceLocal(file, content);
    } catch (IOException | UncheckedIOException e) {
      throw failure(file.toString(), e);
    }
  }

  private static FrameException failure(String path, Exception cause) {
    return new FrameException(
        "Cannot write " + path + ": " + IoFailures.reason(cause) + ". Nothing was replaced.",
        cause);
  }

  private static void replaceLocal(Path given, Content content) throws IOException {
    String path = given.toString();
    boolean exists = Files.exists(given);
    // Through a symbolic link, it is the file that is replaced and not the link.
    Path target = exists ? given.toRealPath() : given.toAbsolutePath();
    if (exists && !Files.isRegularFile(target)) {
      throw isFolder(path);
    }
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(path);
    }
    if (!Files.isDirectory(requireNonNull(target.getParent()))) {
      throw new FrameException(
          "Cannot write %s: there is no folder %s. Make it first."
              .formatted(path, target.getParent()));
    }
    Path draft = Files.createFile(target.resolveSibling("." + UUID.randomUUID() + ".tmp"));
    try {
      if (exists && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      try (OutputStream out = Files.newOutputStream(draft)) {
        fill(out, path, content);
      }
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(false);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
