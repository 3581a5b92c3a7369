package dev.breakwater.route;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.config.Model;
import dev.breakwater.config.Policies;
import dev.breakwater.config.Settings;
import dev.breakwater.policy.BreakerChange;
import dev.breakwater.policy.Gate;
import dev.breakwater.policy.Scheduler;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** One model at one origin, and what is known about it. */
public final class Target {
  private final String provider;
  private final String origin;
  private final String model;
  private final boolean inference;
  private final Gate gate;
  private final Health health = new Health();
  private final AtomicInteger waiting = new AtomicInteger();
  private volatile Policies policies;
  private volatile Model terms;

  // Written without a lock: eviction only needs a rough idea.
  long lastUsed;
  boolean reused;

  Target(
      String provider,
      String origin,
      String model,
      boolean inference,
      Settings settings,
      Scheduler scheduler,
      BiConsumer<Target, BreakerChange> listener) {
    this.provider = provider;
    this.origin = origin;
    this.model = model;
    this.inference = inference;
    this.policies = settings.policies(provider, model);
    this.terms = settings.model(provider, model);
    this.gate = new Gate(policies, scheduler, change -> listener.accept(this, change));
  }

  void configure(Settings settings) {
    policies = settings.policies(provider, model);
    terms = settings.model(provider, model);
    gate.configure(policies);
  }

  public String provider() {
    return provider;
  }

  public String origin() {
    return origin;
  }

  /** As the app named it, so any text at all; empty if unknown. */
  public String model() {
    return model;
  }

  public String name() {
    return nameOf(provider, model);
  }

  public static String nameOf(String provider, String model) {
    return model.isEmpty() ? provider : provider + "/" + model;
  }

  public String printableName() {
    return printable(name());
  }

  /** Makes a name fit for a header or a one-line message. */
  public static String printable(String name) {
    StringBuilder safe = new StringBuilder();
    for (byte unit : name.getBytes(UTF_8)) {
      if (unit > ' ' && unit < 0x7f) {
        safe.append((char) unit);
      } else {
        safe.append('%').append(HexFormat.of().withUpperCase().toHexDigits(unit));
      }
    }
    return safe.toString();
  }

  /** False for the target that stands for an origin's other calls. They never use its gate. */
  public boolean isInference() {
    return inference;
  }

  public Gate gate() {
    return gate;
  }

  public Health health() {
    return health;
  }

  public Policies policies() {
    return policies;
  }

  /** Prices and weight. */
  public Model terms() {
    return terms;
  }

  /** The calls that wait for this target, in a queue or in backoff. */
  public AtomicInteger waiting() {
    return waiting;
  }
}
