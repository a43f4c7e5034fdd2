package dev.cortado.kernel.link;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Renames classes in class files. Version 3 of {@code shop/Price} is {@code shop/$Reload3$Price}:
 * in its own package, for the access that this gives, and a member class, to keep its simple name.
 */
public final class Relocation {
  static final String HOLDER = "\\$Reload\\d+";
  private static final Pattern VERSION = Pattern.compile(HOLDER + "\\$");
  private static final Pattern IN_SIGNATURE = Pattern.compile("(?<=L)[^;<>():\\[.]+(?=[;<])");

  private Relocation() {}

  public static String versioned(String name, int version) {
    int simple = name.lastIndexOf('/') + 1;
    return name.substring(0, simple) + "$Reload" + version + "$" + name.substring(simple);
  }

  public static String original(String name) {
    return name.contains("$Reload") ? VERSION.matcher(name).replaceFirst("") : name;
  }

  /**
   * The simple name of a class in the signature that a compiler's message has in an old version.
   */
  public static Optional<String> oldIn(String signature, String message) {
    for (String name : namesIn(List.of(signature))) {
      String top = topLevel(original(name));
      Matcher version = VERSION.matcher(name);
      String simple = top.substring(top.lastIndexOf('/') + 1);
      if (message.contains((version.find() ? version.group() : "$Reload0$") + simple)) {
        return Optional.of(simple);
      }
    }
    return Optional.empty();
  }

  /** For an original name, the class that it is nested in, or itself. */
  public static String topLevel(String name) {
    int nested = name.indexOf('$', name.lastIndexOf('/') + 2);
    return nested < 0 ? name : name.substring(0, nested);
  }

  /** Changes the classes in an internal name, a descriptor or a signature. */
  public static String rename(String text, UnaryOperator<String> change) {
    if (text.indexOf('/') < 0) {
      return text;
    }
    return text.indexOf(';') < 0
        ? change.apply(text)
        : IN_SIGNATURE
            .matcher(text)
            .replaceAll(found -> Matcher.quoteReplacement(change.apply(found.group())));
  }

  public static byte[] rename(byte[] classFile, UnaryOperator<String> change) {
    byte[] renamed = ConstantPool.replace(classFile, text -> rename(text, change));
    return ClassLiterals.settle(classFile, renamed, change);
  }

  /** Whatever {@link #rename} would offer for a change, which may be more than classes. */
  public static Set<String> namesIn(List<String> texts) {
    boolean looksUp = !Collections.disjoint(ClassLiterals.LOOK_UPS, texts);
    Set<String> names = new HashSet<>();
    for (String text : texts) {
      rename(
          text,
          looksUp,
          name -> {
            names.add(name);
            return name;
          });
    }
    return names;
  }

  /**
   * Makes members of the top-level classes that have a version, and adds the classes that hold
   * them.
   */
  public static void nest(Map<String, byte[]> classFiles) {
    Map<String, ClassNode> holders = new HashMap<>();
    for (Map.Entry<String, byte[]> file : classFiles.entrySet()) {
      String name = file.getKey();
      Matcher version = VERSION.matcher(name);
      if (version.find() && topLevel(original(name)).equals(original(name))) {
        ClassNode holder =
            holders.computeIfAbsent(name.substring(0, version.end() - 1), Bytecode::newClass);
        String simple = name.substring(version.end());
        ClassReader reader = new ClassReader(file.getValue());
        int access = (reader.getAccess() & ~Opcodes.ACC_SUPER) | Opcodes.ACC_STATIC;
        ClassWriter writer = new ClassWriter(reader, 0);
        writer.visitInnerClass(name, holder.name, simple, access);
        reader.accept(writer, 0);
        file.setValue(writer.toByteArray());
        holder.visitInnerClass(name, holder.name, simple, access);
      }
    }
    holders.forEach((name, holder) -> classFiles.put(name, Bytecode.write(holder)));
  }

  /** Undoes {@link #nest} for the compiler, which then needs no holder. */
  public static byte[] unnest(byte[] classFile) {
    ClassNode node = Bytecode.read(classFile);
    node.innerClasses.removeIf(
        inner -> inner.outerName != null && inner.outerName.matches(".*/" + HOLDER));
    return Bytecode.write(node);
  }

  static String rename(String text, boolean looksUp, UnaryOperator<String> change) {
    return looksUp && text.indexOf('/') < 0 && text.indexOf('.') > 0
        ? ClassNames.dotted(change.apply(text.replace('.', '/')))
        : rename(text, change);
  }
}
