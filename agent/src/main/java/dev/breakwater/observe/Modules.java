package dev.breakwater.observe;

import dev.breakwater.log.Log;

/** A jlink image may lack the modules that the agent shows itself through. */
public final class Modules {
  private Modules() {}

  public static boolean isPresent(String module) {
    return ModuleLayer.boot().findModule(module).isPresent();
  }

  /** Takes the start of the notice, such as "JMX is". */
  public static void noteIfAbsent(String module, String featureIs) {
    if (!isPresent(module)) {
      Log.info(featureIs + " off, as this Java runtime lacks the module " + module);
    }
  }
}
