package dev.breakwater.config;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The values given globally, or for one provider, model or route. Never changed once loaded. */
final class Section {

  /** The value is null where it was faulty, so that the key is not also reported as missing. */
  record Given(KeyName name, Entry entry, @Nullable Object value) {}

  final Scope scope;
  final String name;

  /** By the key's tail, or for a header by its identity. */
  private final Map<String, Given> values = new TreeMap<>();

  Section(Scope scope, String name) {
    this.scope = scope;
    this.name = name;
  }

  /** Values must arrive in rising precedence. */
  void put(Given given, Report report) {
    Key key = given.name().key();
    Given earlier =
        values.put(
            key == Key.HEADER ? Words.identity(given.name().header()) + ":" : key.tail, given);
    if (earlier != null
        && earlier.entry().source() == given.entry().source()
        && differ(earlier.value(), given.value())) {
      report.fault(
          given.entry().where()
              + ": given twice with different values, also at "
              + earlier.entry().where()
              + "; keep one");
    }
  }

  private static boolean differ(@Nullable Object a, @Nullable Object b) {
    return a != null && b != null && !a.equals(b);
  }

  Collection<Given> all() {
    return values.values();
  }

  boolean has(Key key) {
    return values.containsKey(key.tail);
  }

  /** The entry of a key that this section has. */
  Entry entry(Key key) {
    return Objects.requireNonNull(values.get(key.tail)).entry();
  }

  /** Where to point for a fault of the section as a whole. */
  String where() {
    return all().iterator().next().entry().where();
  }

  boolean isOnlyInEnvironment() {
    for (Given given : all()) {
      if (given.entry().source() != Entry.Source.ENVIRONMENT) {
        return false;
      }
    }
    return true;
  }

  String fullName(Key key) {
    return scope == Scope.GLOBAL ? key.tail : scope.word + "." + name + "." + key.tail;
  }

  /** The value given, else the default, else null. */
  <T> @Nullable T find(Key key, Class<T> type) {
    Given given = values.get(key.tail);
    if (given != null && given.value() != null) {
      return type.cast(given.value());
    }
    return key.fallback == null ? null : type.cast(key.type.parse(key.fallback));
  }

  <T> T get(Key key, Class<T> type) {
    return Objects.requireNonNull(find(key, type));
  }

  double number(Key key, double otherwise) {
    Double number = find(key, Double.class);
    return number == null ? otherwise : number;
  }

  <T> List<T> list(Key key, Class<T> itemType) {
    List<T> items = new ArrayList<>();
    Collection<?> found = find(key, Collection.class);
    if (found != null) {
      for (Object item : found) {
        items.add(itemType.cast(item));
      }
    }
    return List.copyOf(items);
  }

  void showInto(Map<String, String> shown) {
    for (Given given : all()) {
      Key key = given.name().key();
      if (given.value() != null) {
        String fullName =
            key == Key.HEADER
                ? fullName(key).replace("NAME", given.name().header())
                : fullName(key);
        shown.put(fullName, key.type.show(given.value()));
      }
    }
  }
}
