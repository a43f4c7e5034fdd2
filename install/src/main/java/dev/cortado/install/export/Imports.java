package dev.cortado.install.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The imports of a main class: the notebook's own, and those of a cell's that its code uses. */
final class Imports {
  private static final Pattern OF_THE_KERNEL =
      Pattern.compile("(static )?dev\\.cortado\\.(magics|notebook)\\..*");
  private static final Pattern FAMILIAR =
      Pattern.compile(
          "\\b(java\\.(?:lang|util|time|math|nio\\.file)|org\\.apache\\.spark\\.sql|dev\\.cortado\\.dataframe)\\.([A-Z]\\w*)");

  private final List<String> usual = new ArrayList<>();
  private final Set<String> own;

  Imports(List<String> ofEveryCell, Set<String> own) {
    this.own = own;
    ofEveryCell.stream().filter(name -> !OF_THE_KERNEL.matcher(name).matches()).forEach(usual::add);
    usual.add("static dev.cortado.job." + MainClass.RUNTIME + ".*");
    usual.add("dev.cortado.job." + MainClass.RUNTIME);
  }

  /** Static ones first. Of two classes with one name, the later stays, as in a notebook. */
  List<String> lines(Facts facts, boolean namesRuntime) {
    Map<String, String> bySimpleName = new LinkedHashMap<>();
    List<String> all = new ArrayList<>(usual);
    all.removeIf(
        name -> facts.known && !facts.used.contains(name.replaceAll("^static |\\.\\*$", "")));
    all.removeIf(name -> name.endsWith("." + MainClass.RUNTIME) && !namesRuntime);
    all.addAll(own);
    for (String name : all) {
      boolean single = !name.endsWith("*") && !name.startsWith("static ");
      bySimpleName.put(single ? StringUtils.substringAfterLast(name, '.') : name, name);
    }
    return bySimpleName.values().stream()
        .sorted(
            Comparator.comparing((String name) -> !name.startsWith("static "))
                .thenComparing(name -> name))
        .map(name -> "import " + name + ";")
        .toList();
  }

  /**
   * A type without the packages that a cell leaves out, unless one of these names would hide it.
   */
  String shorten(String type, Set<String> hidden, Facts facts) {
    boolean mayClash =
        own.stream().anyMatch(name -> name.endsWith("*") && !name.startsWith("static "));
    return FAMILIAR
        .matcher(type)
        .replaceAll(
            found -> {
              String simple = found.group(2);
              boolean clashes =
                  hidden.contains(simple)
                      || own.stream()
                          .anyMatch(
                              name -> name.endsWith("." + simple) && !name.equals(found.group()))
                      || (mayClash
                          && !simple.matches("String|Dataset|Row|DataFrame|Integer|Long|Double"));
              facts.used.add(found.group(1));
              return Matcher.quoteReplacement(clashes ? found.group() : simple);
            });
  }
}
