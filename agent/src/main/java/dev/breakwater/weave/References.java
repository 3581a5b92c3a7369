package dev.breakwater.weave;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassReader;

/**
 * Checks that an app's copy of a client has each class, method and field that an adapter's bytecode
 * names. The JVM would find out only as each is first used, which may be after a request has left.
 */
final class References {
  // Tags in a class file's constant pool.
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  private final LinkingLoader loader;
  private final MethodHandles.Lookup lookup;
  private final Set<String> seen = new HashSet<>();
  private final Queue<String> unread = new ArrayDeque<>();

  private References(LinkingLoader loader, MethodHandles.Lookup lookup) {
    this.loader = loader;
    this.lookup = lookup;
  }

  /** Starts at these classes, and follows them through their own package. Initialises none. */
  static void check(LinkingLoader loader, List<String> roots) throws ReflectiveOperationException {
    Class<?> inside = loader.loadClass(roots.get(0));
    var references =
        new References(loader, MethodHandles.privateLookupIn(inside, MethodHandles.lookup()));
    for (String root : roots) {
      references.checkClass(root);
    }
    while (!references.unread.isEmpty()) {
      references.checkPool(new ClassReader(LinkingLoader.bytesOf(references.unread.remove())));
    }
  }

  private void checkPool(ClassReader file) throws ReflectiveOperationException {
    char[] buffer = new char[file.getMaxStringLength()];
    // A member that a class inherits from the client's is named as its own.
    String self = file.getClassName();
    boolean inherits = isTheApps(file.getSuperName().replace('/', '.'));
    for (int item = 1; item < file.getItemCount(); item++) {
      int at = file.getItem(item);
      // The item after a long or a double is unused.
      int tag = at == 0 ? 0 : file.readByte(at - 1);
      if (tag == CLASS) {
        checkClass(file.readUTF8(at, buffer).replace('/', '.'));
      } else if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) {
        String owner = file.readClass(at, buffer);
        String ownerName = owner.replace('/', '.');
        if (isTheApps(ownerName) || (inherits && owner.equals(self))) {
          int member = file.getItem(file.readUnsignedShort(at + 2));
          checkMember(ownerName, file.readUTF8(member, buffer), file.readUTF8(member + 2, buffer));
        }
      }
    }
  }

  private void checkClass(String name) throws ClassNotFoundException {
    if (seen.add(name)) {
      if (loader.defines(name)) {
        unread.add(name);
      } else if (isTheApps(name)) {
        loader.loadClass(name);
      }
    }
  }

  /**
   * Reflection would load the types of all other members too, and some are optional. A look-up of
   * the wrong kind tells that the member exists, without the cost of making a handle.
   */
  private void checkMember(String owner, String name, String descriptor)
      throws ReflectiveOperationException {
    if (!seen.add(owner + "." + name + descriptor)) {
      return;
    }
    Class<?> type = loader.loadClass(owner);
    boolean isField = !descriptor.startsWith("(");
    MethodType shape =
        MethodType.fromMethodDescriptorString(isField ? "()" + descriptor : descriptor, loader);
    try {
      if (isField) {
        lookup.findStaticGetter(type, name, shape.returnType());
      } else if (name.equals("<init>")) {
        lookup.findConstructor(type, shape);
      } else {
        lookup.findStatic(type, name, shape);
      }
    } catch (IllegalAccessException exists) {
      // It is not static, or is only for subclasses.
    } catch (NoSuchMethodException | NoSuchFieldException missing) {
      throw new LinkageError("it lacks " + owner + "." + name + (isField ? "" : shape), missing);
    }
  }

  private static boolean isTheApps(String name) {
    return !(name.startsWith("dev.breakwater.")
        || name.startsWith("java.")
        || name.startsWith("javax.")
        || name.startsWith("["));
  }
}
