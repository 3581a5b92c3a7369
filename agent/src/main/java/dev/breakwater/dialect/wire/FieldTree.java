package dev.breakwater.dialect.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The JSON fields that a {@link JsonScanner} looks for, each with the tag it is reported under.
 * Paths are dotted names that pass through arrays: {@code choices.index} is the index of every
 * choice. A tree is filled once, and only read after that.
 */
public final class FieldTree<T> {

  private static final class Branch<T> {
    final byte[] name;
    final FieldTree<T> tree;
    final @Nullable Branch<?> next;

    Branch(byte[] name, FieldTree<T> tree, @Nullable Branch<?> next) {
      this.name = name;
      this.tree = tree;
      this.next = next;
    }
  }

  private static final int SLOTS = 32;

  private @Nullable Branch<?> @Nullable [] branchesByLength;
  private @Nullable T tag;

  /** Tags each of the space-separated paths. The empty path is the document itself. */
  public FieldTree<T> tag(T tag, String paths) {
    for (String path : paths.split(" ", -1)) {
      FieldTree<T> node = this;
      if (!path.isEmpty()) {
        for (String name : path.split("\\.", -1)) {
          node = node.grow(name);
        }
      }
      node.tag = tag;
    }
    return this;
  }

  @Nullable T tag() {
    return tag;
  }

  boolean isLeaf() {
    return branchesByLength == null;
  }

  @SuppressWarnings("unchecked") // Java has no generic arrays; every branch is a Branch<T>.
  @Nullable FieldTree<T> child(byte[] name, int from, int length) {
    if (branchesByLength == null) {
      return null;
    }
    for (Branch<?> at = branchesByLength[length % SLOTS]; at != null; at = at.next) {
      byte[] known = at.name;
      if (known.length == length
          && known[0] == name[from]
          && Arrays.equals(known, 0, length, name, from, from + length)) {
        return (FieldTree<T>) at.tree;
      }
    }
    return null;
  }

  @Nullable FieldTree<T> child(String name) {
    byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
    return child(bytes, 0, bytes.length);
  }

  /** Google's APIs accept every camelCase name in snake_case too, so both lead to one child. */
  private FieldTree<T> grow(String name) {
    String snake = snakeCase(name);
    FieldTree<T> child = child(snake);
    if (child == null) {
      child = new FieldTree<>();
      link(snake, child);
    }
    if (child(name) == null) {
      link(name, child);
    }
    return child;
  }

  private void link(String name, FieldTree<T> child) {
    if (branchesByLength == null) {
      branchesByLength = new Branch<?>[SLOTS];
    }
    byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
    int slot = bytes.length % SLOTS;
    branchesByLength[slot] = new Branch<>(bytes, child, branchesByLength[slot]);
  }

  private static String snakeCase(String name) {
    StringBuilder snake = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isUpperCase(c)) {
        snake.append('_');
      }
      snake.append(Character.toLowerCase(c));
    }
    return snake.toString();
  }
}
