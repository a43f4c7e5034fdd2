package dev.cortado.install.setup;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Comet's library, unpacked in a kernel's folder. Each kernel would else take a second to do so.
 */
record NativeLibrary(Path kernel) {
  private static final String NAME = "libcomet.so";

  Path folder() {
    return kernel.resolve("native");
  }

  /** It appears whole or not at all, and running kernels keep the one that they have mapped. */
  void unpack() throws IOException {
    String packed = "org/apache/comet/linux/" + System.getProperty("os.arch") + "/" + NAME;
    try (InputStream library = ClassLoader.getSystemResourceAsStream(packed)) {
      if (library != null) {
        Path partial = Files.createDirectories(folder()).resolve(NAME + ".part");
        Files.copy(library, partial, StandardCopyOption.REPLACE_EXISTING);
        Files.move(partial, folder().resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }

  void delete() throws IOException {
    Files.deleteIfExists(folder().resolve(NAME + ".part"));
    Files.deleteIfExists(folder().resolve(NAME));
    Files.deleteIfExists(folder());
  }
}
