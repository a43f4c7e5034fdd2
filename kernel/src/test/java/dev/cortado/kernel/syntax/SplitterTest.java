package dev.cortado.kernel.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.kernel.syntax.Snippet.Kind;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SplitterTest {
  private static final String SEED = "20270102";

  @Property(seed = SEED, tries = 500)
  void findsTheSnippetsThatWereJoined(
      @ForAll("snippets") List<Map.Entry<Kind, String>> parts, @ForAll("gaps") String gap) {
    String code = String.join(gap, parts.stream().map(Map.Entry::getValue).toList()) + gap;
    CellSource cell = new CellSource(code, 1, 1);
    Splitter splitter = new Splitter(cell);
    assertThat(cell.tokens().flaw()).isEmpty();
    assertThat(splitter.wantsMore()).isFalse();
    assertThat(splitter.snippets()).map(one -> Map.entry(one.kind(), text(one))).isEqualTo(parts);
  }

  @Property(seed = SEED, tries = 3000)
  void takesAnyTextAndKeepsItsOrder(@ForAll("soup") String code) {
    CellSource cell = new CellSource(code, 1, 1);
    int previous = 0;
    for (Snippet snippet : new Splitter(cell).snippets()) {
      assertThat(snippet.end()).isGreaterThan(previous).isLessThanOrEqualTo(cell.tokens().size());
      assertThat(code).contains(snippet.place().text());
      assertThat(snippet.mentions()).allMatch(code::contains);
      if (snippet.kind() == Kind.METHOD) {
        assertThat(snippet.parameterTypes()).isNotNull();
      }
      previous = snippet.end();
    }
    assertThat(
            new Javadoc(code).of(new Declaration("", "absent", Declaration.Kind.TYPE, List.of())))
        .isEmpty();
  }

  @Provide
  Arbitrary<String> gaps() {
    return Arbitraries.of(" ", "\n", "\r\n\t", " // ; } \"\n", "/* { ' */", " ; ");
  }

  @Provide
  Arbitrary<String> soup() {
    String words =
        "( ) { } [ ] < > ; , . = -> :: : @ \" ' \"\"\" /* /** */ // \\ \n a b int var class record"
            + " enum if else do try catch new static sealed import switch for 1 😀";
    return Arbitraries.of(words.split(" ")).list().ofMaxSize(14).map(all -> String.join(" ", all));
  }

  @Provide
  Arbitrary<List<Map.Entry<Kind, String>>> snippets() {
    Arbitrary<String> modifiers =
        Arbitraries.of("", "static ", "public final ", "@A(x = {1, 2}) @b.C ");
    Arbitrary<String> types =
        Arbitraries.of("int", "a.B[]", "Map<String, List<? extends int[]>>", "A<B>.C<D>");
    Arbitrary<String> statements = statements(3);
    return Arbitraries.oneOf(
            of(Kind.IMPORT, Arbitraries.of("import a.b.*;", "import static a.B.c;")),
            of(Kind.STATEMENT, statements),
            of(Kind.UNSHOWN, expressions().map("a = %s;"::formatted)),
            of(
                Kind.VARIABLE,
                Combinators.combine(modifiers, types, expressions()).as("%s%s x = %s;"::formatted)),
            of(
                Kind.METHOD,
                Combinators.combine(modifiers, types, statements)
                    .as("%s<T> %s f(T t, int... n) throws E { %s }"::formatted)),
            of(
                Kind.TYPE,
                Combinators.combine(
                        modifiers,
                        Arbitraries.of(
                            "non-sealed class A<T>", "record A(int x)", "enum A", "@interface A"),
                        statements)
                    .as("%s%s { { %s } }"::formatted)))
        .list()
        .ofMaxSize(6);
  }

  private static Arbitrary<String> expressions() {
    return Arbitraries.of(
        "a < b",
        "a < b ? c : d > e",
        "new HashMap<A, B>()",
        "A.<B, C>of(d, e)",
        "';'",
        "'\\''",
        "\"; \\\" }\"",
        "\"\"\"\n; \\\"\"\" {\n\"\"\"",
        "x -> { y(); }",
        "new A() { int z; }",
        "switch (a) { default -> 1; }",
        "a\n  .b()");
  }

  private static Arbitrary<String> statements(int depth) {
    Arbitrary<String> simple =
        Combinators.combine(
                Arbitraries.of("f(%s);", "new A().b[0].c(%s);", "throw %s;"), expressions())
            .as(String::formatted);
    if (depth == 0) {
      return simple;
    }
    Arbitrary<String> forms =
        Arbitraries.of(
            "{ %s %s }",
            "if (a) { %s } else %s",
            "for (int i = 0; i < 1; i++) %s",
            "top: while (a) %s",
            "do %s while (a);",
            "try (var r = g()) { %s } catch (A | B e) { %s } finally {}",
            "synchronized (a) { %s }",
            "switch (a) { case 1: %s default: %s }");
    Arbitrary<String> inner = statements(depth - 1);
    return Arbitraries.oneOf(
        simple, Combinators.combine(forms, inner, inner).as((form, a, b) -> form.formatted(a, b)));
  }

  private static Arbitrary<Map.Entry<Kind, String>> of(Kind kind, Arbitrary<String> code) {
    return code.map(text -> Map.entry(kind, text));
  }

  private static String text(Snippet snippet) {
    Tokens tokens = snippet.tokens();
    int last = snippet.kind() == Kind.VARIABLE ? snippet.end() : snippet.end() - 1;
    return tokens.code().substring(tokens.start(snippet.first()), tokens.end(last));
  }
}
