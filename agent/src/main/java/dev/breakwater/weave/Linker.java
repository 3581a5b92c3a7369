package dev.breakwater.weave;

import static java.util.Objects.requireNonNull;

import dev.breakwater.call.Guard;
import dev.breakwater.client.Adapter;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Links an adapter against each copy of a hooked class. The result hangs on that class alone, so an
 * app that is undeployed takes its adapters with it.
 */
final class Linker extends ClassValue<Entrance> {
  private final Weaving weaving;
  private final Instrumentation instrumentation;
  private final Supplier<Guard> guard;

  Linker(Weaving weaving, Instrumentation instrumentation, Supplier<Guard> guard) {
    this.weaving = weaving;
    this.instrumentation = instrumentation;
    this.guard = guard;
  }

  @Override
  protected Entrance computeValue(Class<?> hooked) {
    Hook hook = requireNonNull(Hook.of(hooked));
    try {
      String name = hook.adapterClass();
      LinkingLoader loader = new LinkingLoader(name, hooked.getClassLoader());
      open(hooked, loader.getUnnamedModule());
      return new Entrance(
          loader
              .loadClass(name)
              .asSubclass(Adapter.class)
              .getConstructor(Guard.class)
              .newInstance(guard.get()),
          hook.isHelper() ? null : () -> fits(hook, hooked, loader));
    } catch (InvocationTargetException failure) {
      weaving.failed(hook, requireNonNull(failure.getCause()));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
      weaving.failed(hook, failure);
    }
    return new Entrance(null, null);
  }

  /** All or nothing: without a helper, a call might be sent twice, or leak the app's cookies. */
  private boolean fits(Hook hook, Class<?> hooked, LinkingLoader loader) {
    List<String> adapters = new ArrayList<>(List.of(hook.adapterClass()));
    try {
      for (Hook helper : hook.helpers()) {
        Class<?> type =
            Class.forName(helper.type().replace('/', '.'), false, hooked.getClassLoader());
        if (!weaving.isWoven(type) || !get(type).isOpen()) {
          return false;
        }
        adapters.add(helper.adapterClass());
      }
      // The JDK's API does not shrink.
      if (!isOfTheJdk(hooked.getModule())) {
        References.check(loader, adapters);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
      weaving.failed(hook, failure);
      return false;
    }
    weaving.guarding(hook);
    return true;
  }

  private static boolean isOfTheJdk(Module module) {
    return module.isNamed() && module.getName().startsWith("java.");
  }

  /**
   * Adapters reflect into libraries, which may be modules, but in the JDK only call public methods.
   */
  private void open(Class<?> hooked, Module adapter) {
    Module client = hooked.getModule();
    if (!client.isNamed()) {
      return;
    }
    boolean ofTheJdk = isOfTheJdk(client);
    Map<String, Set<Module>> packages = new HashMap<>();
    for (String name : ofTheJdk ? Set.of(hooked.getPackageName()) : client.getPackages()) {
      packages.put(name, Set.of(adapter));
    }
    instrumentation.redefineModule(
        client, Set.of(), packages, ofTheJdk ? Map.of() : packages, Set.of(), Map.of());
  }
}
