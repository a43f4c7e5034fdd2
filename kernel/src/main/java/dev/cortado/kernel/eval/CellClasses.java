package dev.cortado.kernel.eval;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

/** The classes that cells compile to, and the libraries added beside them. Thread-safe. */
public final class CellClasses {
  private final Path directory;
  private final Loader loader = new Loader();

  public CellClasses(Path directory) {
    this.directory = directory;
    try {
      loader.add(Files.createDirectories(directory));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ClassLoader loader() {
    return loader;
  }

  public Path directory() {
    return directory;
  }

  void add(String name, byte[] bytes) {
    try {
      Path file = directory.resolve(name.replace('.', '/') + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void addLibrary(Path path) {
    loader.add(path);
  }

  private static final class Loader extends URLClassLoader {
    Loader() {
      super(new URL[0], CellClasses.class.getClassLoader());
    }

    void add(Path path) {
      try {
        addURL(path.toUri().toURL());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
