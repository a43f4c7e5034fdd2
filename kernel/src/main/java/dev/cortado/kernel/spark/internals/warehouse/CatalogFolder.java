package dev.cortado.kernel.spark.internals.warehouse;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cortado.kernel.Passwords;
import dev.cortado.kernel.spark.config.SparkSettings;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The catalog's files, one for each entry. Kernels read them freely, and write under a lock. */
final class CatalogFolder {
  private static final String SUFFIX = ".json";

  private final Path folder;
  private final EntryFormat format;

  /** All that is stored. One file that cannot be read leaves the others usable. */
  record Contents(Map<String, CatalogEntry> entries, Map<String, String> unreadable) {}

  CatalogFolder(Path warehouse) {
    // With its hyphen, no table's folder can have this name.
    folder = warehouse.resolve("_cortado-catalog");
    format =
        new EntryFormat(URI.create(warehouse.toFile().toURI().toString().replaceFirst("/?$", "/")));
  }

  /** Changes with every write. Times of files are too coarse to tell that by. */
  String revision() throws IOException {
    Path file = folder.resolve("revision");
    return Files.exists(file) ? Files.readString(file) : "";
  }

  Contents read() throws IOException {
    Contents contents = new Contents(new HashMap<>(), new HashMap<>());
    if (!Files.isDirectory(folder)) {
      return contents;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : files) {
        String name = FilenameUtils.getBaseName(file.toString());
        try {
          CatalogEntry entry = format.read(Files.readAllBytes(file));
          // A copy that a file manager or a syncing tool made has another name, and is left out.
          if (entry.name().equals(name)) {
            contents.entries().put(name, entry);
          }
        } catch (NoSuchFileException e) {
          // Another kernel has just dropped it.
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
          String reason = ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse("");
          contents
              .unreadable()
              .put(
                  name, "Cannot read the definition of %s in %s. %s".formatted(name, file, reason));
        }
      }
    }
    return contents;
  }

  /** Waits for other kernels' writes. Closing the result lets them go on. */
  Closeable lock() throws IOException {
    FileChannel channel =
        FileChannel.open(Files.createDirectories(folder).resolve("lock"), CREATE, WRITE);
    try {
      channel.lock();
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** Stores the difference between two states, under the lock, and gives the new revision. */
  String write(Map<String, CatalogEntry> before, Map<String, CatalogEntry> after)
      throws IOException {
    for (CatalogEntry entry : after.values()) {
      if (!entry.equals(before.get(entry.name()))) {
        replace(entry.name() + SUFFIX, format.write(entry), holdsSecret(entry));
      }
    }
    for (String name : before.keySet()) {
      if (!after.containsKey(name)) {
        Files.deleteIfExists(folder.resolve(name + SUFFIX));
      }
    }
    String revision = UUID.randomUUID().toString();
    replace("revision", revision, /* secret= */ false);
    return revision;
  }

  /** A table over JDBC may have its password among its options, or in an address. */
  private static boolean holdsSecret(CatalogEntry entry) {
    if (!(entry instanceof CatalogEntry.Table table)) {
      return false;
    }
    String options =
        table.definition().storage().properties() + " " + table.definition().properties();
    return SparkSettings.looksSecret(options) || !Passwords.hide(options).equals(options);
  }

  private void replace(String name, String text, boolean secret) throws IOException {
    // Only its owner can read a temporary file.
    Path next = secret ? Files.createTempFile(folder, name, ".tmp") : folder.resolve(name + ".tmp");
    Files.writeString(next, text);
    Files.move(next, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }
}
