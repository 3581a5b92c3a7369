package dev.breakwater.weave;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Guard;
import dev.breakwater.log.Log;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Watches classes load, and weaves the hooked ones. The bytecode library loads with the first. */
public final class Weaving implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final Supplier<Guard> guard;
  private final Map<String, String> clients = new ConcurrentHashMap<>();
  private final Set<String> announced = ConcurrentHashMap.newKeySet();
  private final Map<@Nullable ClassLoader, Set<String>> woven = new WeakHashMap<>();
  private boolean bridged;

  public Weaving(Instrumentation instrumentation, Supplier<Guard> guard) {
    this.instrumentation = instrumentation;
    this.guard = guard;
  }

  /** Covers classes that are loaded already, too. */
  public void install() {
    // Loaded now, because a transformer that has to load a class would be asked about that class.
    Hook.of(Weaving.class);
    instrumentation.addTransformer(this, true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      Hook hook = Hook.of(type);
      if (hook != null) {
        try {
          instrumentation.retransformClasses(type);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError failure) {
          failed(hook, failure);
        }
      }
    }
  }

  /** Each client that the app has loaded: "hooked", or why it is not guarded. */
  public SortedMap<String, String> clients() {
    return new TreeMap<>(clients);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    Hook hook = Hook.of(name);
    if (hook == null) {
      return null;
    }
    try {
      byte[] result = Prologue.weave(bytes, hook);
      ensureBridge();
      noteWoven(loader, hook);
      clients.putIfAbsent(hook.client(), "hooked");
      return result;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
      failed(hook, failure);
      return null;
    }
  }

  void failed(Hook hook, Throwable failure) {
    String reason = "not guarded: " + failure;
    clients.put(hook.client(), reason);
    if (announced.add(hook.client() + " is not guarded")) {
      Log.error("calls through this version of " + hook.client() + " are " + reason);
    }
  }

  void guarding(Hook hook) {
    if (announced.add(hook.client())) {
      Log.info("hooked " + hook.client());
    }
  }

  synchronized boolean isWoven(Class<?> type) {
    return woven.getOrDefault(type.getClassLoader(), Set.of()).contains(type.getName());
  }

  private synchronized void noteWoven(@Nullable ClassLoader loader, Hook hook) {
    woven.putIfAbsent(loader, new HashSet<>());
    requireNonNull(woven.get(loader)).add(hook.type().replace('/', '.'));
  }

  private synchronized void ensureBridge() throws ReflectiveOperationException {
    if (!bridged) {
      Bridge.define(instrumentation, new Linker(this, instrumentation, guard));
      bridged = true;
    }
  }
}
