package dev.cortado.kernel.cell;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.slf4j.LoggerFactory;

/**
 * The kernel's private temporary folder. A lock on a file in it shows that its kernel is alive, so
 * that the folder of one that was killed can be removed by the next.
 */
final class TempFolder {
  private static final String PREFIX = "cortado-kernel-";
  private static final String LOCK = "alive";

  private final Path folder;
  private final FileChannel lock;

  TempFolder() throws IOException {
    folder = Files.createTempDirectory(PREFIX);
    // The file gets its name only once it is locked, so that no sweep takes it for abandoned.
    Path unnamed = folder.resolve("starting");
    lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
    lock.lock();
    Files.move(unnamed, folder.resolve(LOCK));
  }

  Path folder() {
    return folder;
  }

  /** Removes what killed kernels of this user have left. */
  void sweep() {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder.getParent(), PREFIX + "*")) {
      for (Path other : all) {
        if (!other.equals(folder) && isAbandoned(other)) {
          FileUtils.deleteQuietly(other.toFile());
        }
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(TempFolder.class).warn("Could not look for old temporary folders", e);
    }
  }

  void delete() throws IOException {
    lock.close();
    FileUtils.deleteQuietly(folder.toFile());
  }

  private boolean isAbandoned(Path other) {
    try (FileChannel channel = FileChannel.open(other.resolve(LOCK), WRITE)) {
      return Files.getOwner(other).equals(Files.getOwner(folder)) && channel.tryLock() != null;
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }
}
