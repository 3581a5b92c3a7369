package dev.breakwater.weave;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A class of an HTTP client, the methods of it that lead into the agent, and its adapter. Each is a
 * line in {@code src/main/hooks}, with these four parts between bars. Hook only methods that run on
 * every call: a hook on a builder would miss the clients that exist already.
 *
 * @param type the hooked class, in the JVM's internal form
 * @param adapter the adapter's class, below {@code dev.breakwater.client}. A name that ends in
 *     {@code Hook} is a helper, which acts only on calls that another of the client's took over
 * @param methods each is a name and the start of a descriptor; spaces separate them
 */
record Hook(String client, String type, String adapter, List<String> methods) {
  private static final Map<String, Hook> BY_TYPE = readAll();

  static @Nullable Hook of(@Nullable String internalName) {
    return BY_TYPE.get(internalName);
  }

  static @Nullable Hook of(Class<?> type) {
    return of(type.getName().replace('.', '/'));
  }

  String adapterClass() {
    return "dev.breakwater.client." + adapter;
  }

  boolean isHelper() {
    return adapter.endsWith("Hook");
  }

  List<Hook> helpers() {
    List<Hook> helpers = new ArrayList<>();
    for (Hook other : BY_TYPE.values()) {
      if (other.isHelper() && other.client.equals(client)) {
        helpers.add(other);
      }
    }
    return helpers;
  }

  @SuppressWarnings("StringSplitter") // These splits need no regex, which would slow start-up.
  private static Map<String, Hook> readAll() {
    Map<String, Hook> hooks = new HashMap<>();
    try (InputStream in = Hook.class.getClassLoader().getResourceAsStream("hooks.txt")) {
      for (String line : new String(requireNonNull(in).readAllBytes(), UTF_8).split("\n")) {
        String[] parts = line.split("\\|");
        List<String> methods = List.of(parts[3].strip().split(" "));
        String type = parts[1].strip();
        hooks.put(type, new Hook(parts[0].strip(), type, parts[2].strip(), methods));
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    return hooks;
  }
}
