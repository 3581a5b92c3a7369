package dev.breakwater.apps.hosts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.function.UnaryOperator;

/**
 * An agent that makes one class look as if it came from another release. {@code CLASS,N} adds N to
 * its class-file version. {@code CLASS,OLD,NEW} turns a name in it into another of the same length.
 */
public final class Disguise {
  private static final int VERSION_AT = 7;

  private Disguise() {}

  public static void premain(String argument, Instrumentation instrumentation) {
    String[] parts = argument.split(",");
    UnaryOperator<byte[]> change =
        parts.length == 2
            ? bytes -> age(bytes, Integer.parseInt(parts[1]))
            : bytes -> rename(bytes, parts[1], parts[2]);
    instrumentation.addTransformer(new Edit(parts[0], change), true);
  }

  private static byte[] age(byte[] bytes, int releases) {
    byte[] copy = bytes.clone();
    copy[VERSION_AT] = (byte) (copy[VERSION_AT] + releases);
    return copy;
  }

  private static byte[] rename(byte[] bytes, String old, String other) {
    return new String(bytes, ISO_8859_1).replace(old, other).getBytes(ISO_8859_1);
  }

  private record Edit(String type, UnaryOperator<byte[]> change) implements ClassFileTransformer {
    @Override
    public byte[] transform(
        ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
      return type.equals(name) ? change.apply(bytes) : null;
    }
  }
}
