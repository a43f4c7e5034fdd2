package dev.cortado.magics.libraries;

import dev.cortado.kernel.Jars;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The jars that the JVM already has. Their classes win over those of any jar that comes later. */
final class LoadedJars {
  private static final Pattern NAME =
      Pattern.compile("(.+)-(\\d+\\.\\d[^-]*(?:-[^.]+)?|\\d+)\\.jar");

  enum Owner {
    SPARK,
    KERNEL,
    NOTEBOOK
  }

  /** A jar, by what its file name says. The version ends with any classifier. */
  record Jar(Path path, String artifact, String version, Owner owner) {
    boolean isVersion(String wanted) {
      return version.equals(wanted) || version.startsWith(wanted + "-");
    }

    String notice(String wanted) {
      String way =
          owner == Owner.NOTEBOOK
              ? "%s, which was added earlier. Restart the kernel to change it."
              : (owner == Owner.SPARK ? "Spark's" : "the kernel's")
                  + " own %s, which is used instead.";
      return artifact + " " + wanted + " loses to " + way.formatted(version);
    }
  }

  private final List<Jar> jars = new ArrayList<>();

  LoadedJars(List<Path> classPath) {
    for (Path path : classPath) {
      parse(path, Jars.isSparks(path) ? Owner.SPARK : Owner.KERNEL).ifPresent(jars::add);
    }
  }

  void add(Path path) {
    parse(path, Owner.NOTEBOOK).ifPresent(jars::add);
  }

  /** The loaded jar of a Maven artifact, in whichever version. */
  Optional<Jar> find(String group, String artifact) {
    return jars.stream()
        .filter(jar -> jar.artifact().equals(artifact) && isOfGroup(jar, group))
        .findFirst();
  }

  /** The version of one of Spark's own jars. */
  Optional<String> sparksVersionOf(String artifact) {
    return jars.stream()
        .filter(jar -> jar.owner() == Owner.SPARK && jar.artifact().equals(artifact))
        .map(Jar::version)
        .findFirst();
  }

  /** A notice if another version of this jar is loaded. */
  Optional<String> noticeFor(Path path) {
    return parse(path, Owner.NOTEBOOK)
        .flatMap(
            wanted ->
                jars.stream()
                    .filter(jar -> jar.artifact().equals(wanted.artifact()))
                    .findFirst()
                    .filter(jar -> !jar.isVersion(wanted.version()))
                    .map(jar -> jar.notice(wanted.version())));
  }

  private static Optional<Jar> parse(Path path, Owner owner) {
    Matcher name = NAME.matcher(String.valueOf(path.getFileName()));
    return name.matches()
        ? Optional.of(new Jar(path, name.group(1), name.group(2), owner))
        : Optional.empty();
  }

  /**
   * Names such as "core" recur among groups. A jar tells its group by its place in a repository, by
   * Maven's note inside it or, failing both, by a package named like the group's last word.
   */
  private static boolean isOfGroup(Jar jar, String group) {
    String folder = "/" + group.replace('.', '/') + "/" + jar.artifact() + "/";
    if (jar.path().toUri().getPath().contains(folder)) {
      return true;
    }
    try (ZipFile zip = new ZipFile(jar.path().toFile())) {
      String end = "/" + jar.artifact() + "/pom.properties";
      List<String> entries = zip.stream().map(ZipEntry::getName).toList();
      if (entries.stream().anyMatch(name -> name.endsWith(end))) {
        return entries.contains("META-INF/maven/" + group + end);
      }
      String word = group.replaceAll(".*\\.|-.*", "");
      return jar.owner() != Owner.NOTEBOOK
          && entries.stream().anyMatch(name -> ("/" + name).contains("/" + word + "/"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
