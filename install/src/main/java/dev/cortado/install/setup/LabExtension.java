package dev.cortado.install.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The JupyterLab extension in a Jupyter data folder, which the kernels there share. */
public record LabExtension(Location location) {
  public static final String NAME = "cortado-lab";

  public Path folder() {
    return location.jupyterData().resolve("labextensions").resolve(NAME);
  }

  /** Whether it is whole, and the one that came with the kernel. */
  public boolean isCurrent() throws IOException {
    Path own = new Distribution(location.folder()).extension();
    return Files.isDirectory(own)
        && Files.isDirectory(folder())
        && PathUtils.directoryAndFileContentEquals(own, folder());
  }

  void install() throws IOException {
    Path own = new Distribution(location.folder()).extension();
    if (Files.isDirectory(own) && !isCurrent()) {
      delete();
      Files.createDirectories(folder());
      PathUtils.copyDirectory(own, folder());
    }
  }

  void deleteUnlessShared() throws IOException {
    try (Stream<Path> kernels = Files.list(location.folder().resolveSibling(""))) {
      if (kernels
          .filter(kernel -> !kernel.equals(location.folder()))
          .noneMatch(kernel -> Files.isDirectory(new Distribution(kernel).extension()))) {
        delete();
        // This leaves a folder that has other extensions in it.
        folder().resolveSibling("").toFile().delete();
      }
    }
  }

  private void delete() throws IOException {
    if (Files.exists(folder())) {
      PathUtils.deleteDirectory(folder());
    }
  }
}
