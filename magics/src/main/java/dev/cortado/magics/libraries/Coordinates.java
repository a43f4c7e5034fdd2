package dev.cortado.magics.libraries;

import dev.cortado.kernel.UserError;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;

/** The ways that an artifact is written. */
final class Coordinates {
  private static final String SCALA = "_2.13";
  private static final Pattern OLD_SCALA = Pattern.compile("_2\\.1[012](?![\\d.])");
  private static final Pattern IVY = Pattern.compile("([^#]+)#([^#;]+)(?:#[^;]*)?;(.+)");
  private static final Pattern FOR_SCALA = Pattern.compile("([^:]+)::([^:]+)(:.+)");
  private static final Pattern MAVEN =
      Pattern.compile("([\\w-][\\w.-]*:){2}([\\w.-]*:([\\w.-]+:)?)?[\\w\\[(][\\w.+,\\[\\]()-]*");

  private Coordinates() {}

  static Artifact parse(String written) {
    String text = IVY.matcher(written.replaceFirst("[,;]$", "")).replaceFirst("$1:$2:$3");
    text = FOR_SCALA.matcher(text).replaceFirst("$1:$2" + SCALA + "$3");
    if (!MAVEN.matcher(text).matches()) {
      throw new UserError(
          "\"%s\" is not group:artifact:version, as in com.h2database:h2:2.3.232."
              .formatted(written));
    }
    return new DefaultArtifact(text);
  }

  /** An artifact with all that it needs, but for each {@code group:artifact} of the exclusions. */
  static Dependency dependency(String written, List<String> exclusions) {
    return new Dependency(
        parse(written), "compile", false, exclusions.stream().map(Coordinates::exclusion).toList());
  }

  private static Exclusion exclusion(String written) {
    String[] parts = written.split(":", -1);
    if (parts.length != 2) {
      throw new UserError("An exclusion is group:artifact, and not \"" + written + "\".");
    }
    return new Exclusion(parts[0], parts[1], "*", "*");
  }

  static String write(Artifact artifact) {
    return artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getVersion();
  }

  /** Throws if the artifact's name says that it is for another Scala than Spark's. */
  static void checkScala(Artifact artifact) {
    Matcher old = OLD_SCALA.matcher(artifact.getArtifactId());
    if (old.find()) {
      String way =
          artifact.getArtifactId().matches("spark-(core|sql)_.*")
              ? "Spark is already here, as `spark`; leave this line out."
              : "Use " + old.replaceFirst(SCALA) + ", in a version made for Spark 4.";
      throw new UserError(
          "%s is built for Scala %s, and Spark 4 runs on 2.13. %s"
              .formatted(
                  write(artifact),
                  artifact.getArtifactId().replaceAll(".*_(2\\.1\\d).*", "$1"),
                  way));
    }
  }
}
