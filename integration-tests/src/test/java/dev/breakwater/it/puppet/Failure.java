package dev.breakwater.it.puppet;

import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * An exception as text, since the test's JVM may lack its class.
 *
 * @param types the exception's class, then its superclasses
 */
public record Failure(List<String> types, String trace) implements Serializable {
  static Failure of(Throwable thrown) {
    var types = new ArrayList<String>();
    for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
      types.add(type.getName());
    }
    var trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return new Failure(types, trace.toString());
  }

  public boolean is(Class<? extends Throwable> type) {
    return types.contains(type.getName());
  }

  @Override
  public String toString() {
    return trace;
  }
}
