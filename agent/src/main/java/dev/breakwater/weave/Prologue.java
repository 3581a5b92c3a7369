package dev.breakwater.weave;

import static net.bytebuddy.jar.asm.Opcodes.AASTORE;
import static net.bytebuddy.jar.asm.Opcodes.ACC_ABSTRACT;
import static net.bytebuddy.jar.asm.Opcodes.ACC_BRIDGE;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.ACONST_NULL;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ANEWARRAY;
import static net.bytebuddy.jar.asm.Opcodes.ARETURN;
import static net.bytebuddy.jar.asm.Opcodes.ASM9;
import static net.bytebuddy.jar.asm.Opcodes.BIPUSH;
import static net.bytebuddy.jar.asm.Opcodes.CHECKCAST;
import static net.bytebuddy.jar.asm.Opcodes.DUP;
import static net.bytebuddy.jar.asm.Opcodes.F_SAME1;
import static net.bytebuddy.jar.asm.Opcodes.GETSTATIC;
import static net.bytebuddy.jar.asm.Opcodes.IFEQ;
import static net.bytebuddy.jar.asm.Opcodes.IFNULL;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEINTERFACE;
import static net.bytebuddy.jar.asm.Opcodes.INVOKEVIRTUAL;
import static net.bytebuddy.jar.asm.Opcodes.POP;
import static net.bytebuddy.jar.asm.Opcodes.RETURN;
import static net.bytebuddy.jar.asm.Opcodes.V1_6;

import java.util.HashSet;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Puts this in front of each hooked method, whose parameters and result must be references:
 *
 * <pre>
 *   Object entrance = BreakwaterBridge.entrances.get(Hooked.class);
 *   if (((BiPredicate) entrance).test(this, firstArgument)) {
 *     Object result = ((BiFunction) entrance).apply("method", new Object[] {this, arguments...});
 *     if (result != null) return (Result) result;
 *   }
 * </pre>
 *
 * Byte Buddy's Advice could write the same, but takes twenty times as long to start as its ASM.
 */
final class Prologue extends ClassVisitor {
  private static final String OBJECT = "java/lang/Object";
  private static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;)";
  private static final int STACK_NEEDED = 6;

  private final Hook hook;
  private final Set<String> missing;
  private boolean hasFrames;

  private Prologue(ClassWriter writer, Hook hook) {
    super(ASM9, writer);
    this.hook = hook;
    this.missing = new HashSet<>(hook.methods());
  }

  static byte[] weave(byte[] original, Hook hook) throws NoSuchMethodException {
    ClassReader reader = new ClassReader(original);
    ClassWriter writer = new ClassWriter(reader, 0);
    Prologue prologue = new Prologue(writer, hook);
    reader.accept(prologue, 0);
    if (!prologue.missing.isEmpty()) {
      throw new NoSuchMethodException(hook.type() + " lacks " + prologue.missing);
    }
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    hasFrames = (version & 0xffff) >= V1_6;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (!isHooked(access, name + descriptor)) {
      return out;
    }
    return new MethodVisitor(ASM9, out) {
      @Override
      public void visitCode() {
        super.visitCode();
        emit(out, name, descriptor);
      }

      @Override
      public void visitMaxs(int stack, int locals) {
        super.visitMaxs(Math.max(stack, STACK_NEEDED), locals);
      }
    };
  }

  private boolean isHooked(int access, String method) {
    if ((access & (ACC_STATIC | ACC_ABSTRACT | ACC_BRIDGE)) == 0) {
      for (String start : hook.methods()) {
        if (method.startsWith(start)) {
          missing.remove(start);
          return true;
        }
      }
    }
    return false;
  }

  private void emit(MethodVisitor code, String name, String descriptor) {
    int arguments = Type.getArgumentTypes(descriptor).length;
    Label original = new Label();
    code.visitFieldInsn(GETSTATIC, Bridge.TYPE, Bridge.FIELD, Bridge.FIELD_DESCRIPTOR);
    code.visitLdcInsn(Type.getObjectType(hook.type()));
    code.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/ClassValue", "get", "(Ljava/lang/Class;)L" + OBJECT + ";", false);

    code.visitInsn(DUP);
    code.visitVarInsn(ALOAD, 0);
    if (arguments == 0) {
      code.visitInsn(ACONST_NULL);
    } else {
      code.visitVarInsn(ALOAD, 1);
    }
    code.visitMethodInsn(
        INVOKEINTERFACE, "java/util/function/BiPredicate", "test", TWO_OBJECTS + "Z", true);
    code.visitJumpInsn(IFEQ, original);

    code.visitLdcInsn(name);
    code.visitIntInsn(BIPUSH, arguments + 1);
    code.visitTypeInsn(ANEWARRAY, OBJECT);
    for (int slot = 0; slot <= arguments; slot++) {
      code.visitInsn(DUP);
      code.visitIntInsn(BIPUSH, slot);
      code.visitVarInsn(ALOAD, slot);
      code.visitInsn(AASTORE);
    }
    String apply = TWO_OBJECTS + "L" + OBJECT + ";";
    code.visitMethodInsn(INVOKEINTERFACE, "java/util/function/BiFunction", "apply", apply, true);
    code.visitInsn(DUP);
    code.visitJumpInsn(IFNULL, original);
    Type result = Type.getReturnType(descriptor);
    if (result.getSort() == Type.VOID) {
      code.visitInsn(RETURN);
    } else {
      code.visitTypeInsn(CHECKCAST, result.getInternalName());
      code.visitInsn(ARETURN);
    }

    // Both jumps leave one object on the stack. Dropping it also keeps this frame apart from any
    // that the method has at its own start.
    code.visitLabel(original);
    if (hasFrames) {
      code.visitFrame(F_SAME1, 0, null, 1, new Object[] {OBJECT});
    }
    code.visitInsn(POP);
  }
}
