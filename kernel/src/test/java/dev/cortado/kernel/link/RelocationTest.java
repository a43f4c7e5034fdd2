package dev.cortado.kernel.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureWriter;

final class RelocationTest {
  @Property(tries = 300, seed = "7")
  void renamesTheClassesThatAsmFindsInASignature(
      @ForAll("types") String parameter, @ForAll("types") String result) {
    String signature = "<L:Lshop/Line;>(IJ" + parameter + ")" + result;
    UnaryOperator<String> change =
        name -> name.startsWith("shop/") ? Relocation.versioned(name, 3) : name;
    SignatureWriter expected =
        new SignatureWriter() {
          @Override
          public void visitClassType(String name) {
            super.visitClassType(change.apply(name));
          }
        };
    new SignatureReader(signature).accept(expected);

    String renamed = Relocation.rename(signature, change);

    assertThat(renamed).isEqualTo(expected.toString());
    assertThat(Relocation.rename(renamed, Relocation::original)).isEqualTo(signature);
  }

  @Provide
  Arbitrary<String> types() {
    Arbitrary<String> names =
        Arbitraries.of(
            "shop/Line", "shop/URL$Part", "shop/L/Größe", "Lib/shop/Line", "java/util/List");
    return Arbitraries.recursive(
        () -> Arbitraries.oneOf(names.map(name -> "L" + name + ";"), Arbitraries.of("TL;", "[I")),
        inner ->
            Combinators.combine(
                    names,
                    inner,
                    Arbitraries.of("L%s<%s>;", "[L%s<*+%s>;", "L%s<%2$s>.Link<%2$s>;"))
                .as((name, argument, form) -> form.formatted(name, argument)),
        0,
        3);
  }
}
