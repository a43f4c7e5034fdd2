package dev.cortado.kernel.cell;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.cortado.kernel.Platform;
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
 *
 * <p>It is in the user's cache if it can be, since systems clean their own temporary folder of
 * files that are some days old, and a kernel may live for weeks.
 */
final class TempFolder {
  private static final String PREFIX = "cortado-kernel-";
  private static final String LOCK = "alive";

  private final Path folder;
  private FileChannel lock;

  TempFolder() throws IOException {
    Path system = Path.of(System.getProperty("java.io.tmpdir"));
    folder = Files.createTempDirectory(Platform.privateFolder("scratch").orElse(system), PREFIX);
    lock = lock(folder);
  }

  /** Makes the folder again if something has cleaned it, and says whether it had to. */
  boolean restore() throws IOException {
    if (Files.exists(folder.resolve(LOCK))) {
      return false;
    }
    lock.close();
    lock = lock(Platform.makePrivate(folder));
    return true;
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

  private static FileChannel lock(Path folder) throws IOException {
    // The file gets its name only once it is locked, so that no sweep takes it for abandoned.
    Path unnamed = folder.resolve("starting");
    FileChannel channel = FileChannel.open(unnamed, CREATE_NEW, WRITE);
    channel.lock();
    Files.move(unnamed, folder.resolve(LOCK));
    return channel;
  }

  private boolean isAbandoned(Path other) {
    try (FileChannel channel = FileChannel.open(other.resolve(LOCK), WRITE)) {
      return Files.getOwner(other).equals(Files.getOwner(folder)) && channel.tryLock() != null;
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }
}
