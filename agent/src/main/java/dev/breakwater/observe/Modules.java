package dev.breakwater.observe;

import dev.breakwater.log.Log;

/** A jlink image may lack the modules that the agent shows itself through. */
public final class Modules {
  private Modules() {}

  /** Where it is not, this logs that the feature, such as "JMX is", is off. */
  public static boolean isPresent(String module, String featureIs) {
    boolean present = ModuleLayer.boot().findModule(module).isPresent();
    if (!present) {
      Log.info(featureIs + " off, as this Java runtime lacks the module " + module);
    }
    return present;
  }
}
