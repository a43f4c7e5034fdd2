package dev.cortado.kernel.project;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Finds the fields and methods that a build's classes use of each other, and that are not there.
 */
final class Links {
  private static final Set<Integer> MEMBER_TAGS = Set.of(9, 10, 11);
  private static final Set<String> ROOTS =
      Set.of("java/lang/Object", "java/lang/Record", "java/io/Serializable");
  private static final Set<String> OF_OBJECT =
      Arrays.stream(Object.class.getDeclaredMethods())
          .map(Method::getName)
          .collect(Collectors.toSet());

  private record Declared(Set<String> members, List<String> supertypes) {}

  private final Map<String, ProjectClass> classes;
  private final Map<String, Declared> declared = new HashMap<>();

  Links(Map<String, ProjectClass> classes) {
    this.classes = classes;
  }

  /** What a class lacks, each as {@code shop/Price.of}. */
  Set<String> missingFor(String name) {
    Set<String> missing = new TreeSet<>();
    ProjectClass user = classes.get(name);
    if (user == null) {
      return missing;
    }
    ClassReader reader = new ClassReader(user.bytes());
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at > 0 && MEMBER_TAGS.contains(reader.readByte(at - 1))) {
        String owner = reader.readClass(at, buffer);
        if (!owner.equals(name) && classes.containsKey(owner)) {
          int nameAndType = reader.getItem(reader.readUnsignedShort(at + 2));
          String member = reader.readUTF8(nameAndType, buffer);
          if (!OF_OBJECT.contains(member)
              && !mayHave(owner, member + reader.readUTF8(nameAndType + 2, buffer))) {
            missing.add(owner + "." + member);
          }
        }
      }
    }
    return missing;
  }

  /** A supertype from a library gets the benefit of the doubt. */
  private boolean mayHave(String owner, String member) {
    ProjectClass file = classes.get(owner);
    if (file == null) {
      return !ROOTS.contains(owner);
    }
    Declared own = declared.computeIfAbsent(owner, unread -> read(file));
    return own.members().contains(member)
        || (!member.startsWith("<init>")
            && own.supertypes().stream().anyMatch(supertype -> mayHave(supertype, member)));
  }

  private static Declared read(ProjectClass file) {
    ClassNode node = new ClassNode();
    new ClassReader(file.bytes()).accept(node, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    Set<String> members = new HashSet<>();
    node.fields.forEach(field -> members.add(field.name + field.desc));
    node.methods.forEach(method -> members.add(method.name + method.desc));
    return new Declared(
        members, Stream.concat(Stream.of(node.superName), node.interfaces.stream()).toList());
  }
}
