package dev.breakwater.weave;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * The one class that woven code refers to: a single field, from a hooked class to its {@link
 * Entrance}. In {@code java.lang} it is visible to every loader and module, and it needs no append
 * to the boot class path, which would make the JVM warn and give up class data sharing.
 */
final class Bridge {
  static final String TYPE = "java/lang/BreakwaterBridge";
  static final String FIELD = "entrances";
  static final String FIELD_DESCRIPTOR = "Ljava/lang/ClassValue;";

  private Bridge() {}

  static void define(Instrumentation instrumentation, ClassValue<Entrance> entrances)
      throws ReflectiveOperationException {
    ClassWriter writer = new ClassWriter(0);
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
    writer.visit(Opcodes.V17, access, TYPE, null, "java/lang/Object", null);
    int fieldAccess = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE;
    writer.visitField(fieldAccess, FIELD, FIELD_DESCRIPTOR, null, null).visitEnd();
    writer.visitEnd();

    Map<String, Set<Module>> toUsOnly = Map.of("java.lang", Set.of(Bridge.class.getModule()));
    instrumentation.redefineModule(
        Object.class.getModule(), Set.of(), Map.of(), toUsOnly, Set.of(), Map.of());
    MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup())
        .defineClass(writer.toByteArray())
        .getField(FIELD)
        .set(null, entrances);
  }
}
