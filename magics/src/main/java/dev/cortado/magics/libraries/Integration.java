package dev.cortado.magics.libraries;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.spark.config.SiteConfig;
import dev.cortado.kernel.spark.config.SparkSettings;
import dev.cortado.kernel.spark.config.SparkVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one name of {@code %use} stands for. docs/libraries.md describes the file of these.
 *
 * @param mavenBySpark for a library that is built for each line of Spark, such as 4.1
 * @param catalogs for each name its {@code class} and its options, unless the name is taken
 */
record Integration(
    String about,
    List<String> maven,
    Map<String, List<String>> mavenBySpark,
    List<String> excludes,
    Map<String, String> settings,
    Map<String, Map<String, String>> catalogs) {
  private static final String FILE = "cortado-use.json";

  /** The kernel's and, over them, the site's, by name. */
  static Map<String, Integration> all() throws IOException {
    Map<String, Integration> all = new TreeMap<>();
    all.putAll(read(FILE, Integration.class.getResourceAsStream(FILE)));
    Optional<Path> site =
        SiteConfig.sparkFolder().map(folder -> folder.resolve(FILE)).filter(Files::exists);
    if (site.isPresent()) {
      all.putAll(read(site.get().toString(), Files.newInputStream(site.get())));
    }
    return all;
  }

  /** Empty if there is no build for this Spark. */
  Optional<List<String>> artifacts(SparkVersion spark) {
    List<String> built = mavenBySpark.isEmpty() ? List.of() : mavenBySpark.get(spark.line());
    return Optional.ofNullable(built)
        .map(more -> Stream.concat(maven.stream(), more.stream()).toList());
  }

  /** What to set on top of the present settings. Extensions add up. */
  Map<String, String> changesTo(SparkSettings present) {
    Map<String, String> changes = new LinkedHashMap<>(settings);
    changes.computeIfPresent(
        SparkSettings.EXTENSIONS,
        (key, ours) ->
            Stream.of(present.items(key), new SparkSettings(settings).items(key))
                .flatMap(List::stream)
                .distinct()
                .collect(Collectors.joining(",")));
    catalogs.forEach(
        (name, options) -> {
          String key = "spark.sql.catalog." + name;
          if (!present.chosen().containsKey(key)) {
            options.forEach(
                (option, value) ->
                    changes.put(option.equals("class") ? key : key + "." + option, value));
          }
        });
    return changes;
  }

  private static Map<String, Integration> read(String name, InputStream json) throws IOException {
    try (json) {
      return new ObjectMapper()
          .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL))
          .readValue(json, new TypeReference<Map<String, Integration>>() {});
    } catch (JsonProcessingException e) {
      throw new UserError(
          "Cannot use %s, at line %d: %s"
              .formatted(name, e.getLocation().getLineNr(), e.getOriginalMessage()));
    }
  }
}
