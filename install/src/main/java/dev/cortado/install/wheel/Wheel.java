package dev.cortado.install.wheel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.install.setup.Distribution;
import dev.cortado.install.setup.KernelSpec;
import dev.cortado.install.setup.LabExtension;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** Writes the wheel, so that building it takes no Python. Its data is a whole installed kernel. */
public final class Wheel {
  private final ZipOutputStream zip;
  private final StringBuilder record = new StringBuilder();

  private Wheel(ZipOutputStream zip) {
    this.zip = zip;
  }

  /**
   * Takes the distribution, the folder of Python sources, the version, and the folder to write to.
   */
  public static void main(String[] arguments) throws IOException {
    String version = arguments[2];
    Path file = Path.of(arguments[3], "cortado-" + version + "-py3-none-any.whl");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      Wheel wheel = new Wheel(zip);
      wheel.addKernel(new Distribution(Path.of(arguments[0])), version);
      wheel.addPython(Path.of(arguments[1]));
      wheel.addMetadata(version);
    }
  }

  private void addKernel(Distribution distribution, String version) throws IOException {
    String data = "cortado-" + version + ".data/data/share/jupyter/";
    String folder = data + "kernels/cortado/";
    for (Path file : distribution.files()) {
      Path source = distribution.folder().resolve(file);
      String name = file.toString().replace('\\', '/');
      add(folder + name, Files.readAllBytes(source));
      if (source.startsWith(distribution.extension())) {
        String inside = name.substring(name.indexOf('/'));
        add(data + "labextensions/" + LabExtension.NAME + inside, Files.readAllBytes(source));
      }
    }
    add(folder + "kernel.json", KernelSpec.jsonForPip().getBytes(UTF_8));
  }

  private void addPython(Path sources) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(sources, "*.py")) {
      for (Path file : files) {
        add("cortado/" + file.getFileName(), Files.readAllBytes(file));
      }
    }
  }

  private void addMetadata(String version) throws IOException {
    String folder = "cortado-" + version + ".dist-info/";
    String metadata =
        """
        Metadata-Version: 2.1
        Name: cortado
        Version: %s
        Summary: A Jupyter kernel for Java DataFrame notebooks on Spark. Needs a JDK, 17 or later.
        License: Apache-2.0
        Requires-Python: >=3.9
        """
            .formatted(version);
    String wheel =
        """
        Wheel-Version: 1.0
        Generator: cortado
        Root-Is-Purelib: true
        Tag: py3-none-any
        """;
    String entryPoints =
        """
        [console_scripts]
        cortado = cortado.__main__:main

        [papermill.engine]
        cortado = cortado.papermill_java:Engine
        """;
    add(folder + "METADATA", metadata.getBytes(UTF_8));
    add(folder + "WHEEL", wheel.getBytes(UTF_8));
    add(folder + "entry_points.txt", entryPoints.getBytes(UTF_8));
    add(folder + "RECORD", (record + folder + "RECORD,,\n").getBytes(UTF_8));
  }

  private void add(String name, byte[] content) throws IOException {
    zip.setLevel(name.endsWith(".jar") ? Deflater.NO_COMPRESSION : Deflater.DEFAULT_COMPRESSION);
    zip.putNextEntry(new ZipEntry(name));
    zip.write(content);
    String hash =
        Base64.getUrlEncoder().withoutPadding().encodeToString(DigestUtils.sha256(content));
    record.append(name + ",sha256=" + hash + "," + content.length + "\n");
  }
}
