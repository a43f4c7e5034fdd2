package dev.cortado.kernel.link;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;

/** The texts of a class file. Every name, descriptor and signature in it is one of them. */
final class ConstantPool {
  private static final int TEXT_TAG = 1;

  private ConstantPool() {}

  static byte[] replace(byte[] classFile, UnaryOperator<String> change) {
    ClassReader reader = new ClassReader(classFile);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(classFile.length);
    int copied = 0;
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (int item = 1; item < reader.getItemCount(); item++) {
        int at = reader.getItem(item);
        if (at > 0 && classFile[at - 1] == TEXT_TAG) {
          int length = Short.BYTES + reader.readUnsignedShort(at);
          String text =
              new DataInputStream(new ByteArrayInputStream(classFile, at, length)).readUTF();
          out.write(classFile, copied, at - copied);
          out.writeUTF(change.apply(text));
          copied = at + length;
        }
      }
      out.write(classFile, copied, classFile.length - copied);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static List<String> texts(byte[] classFile) {
    List<String> texts = new ArrayList<>();
    replace(
        classFile,
        text -> {
          texts.add(text);
          return text;
        });
    return texts;
  }
}
