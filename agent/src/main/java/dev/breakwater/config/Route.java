package dev.breakwater.config;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where matching calls may go.
 *
 * @param model {@link #ANY_MODEL} matches all
 * @param headerName in lower case
 * @param maxPrice a ceiling on the output price, infinite where there is none
 */
public record Route(
    String name,
    String provider,
    String model,
    @Nullable String headerName,
    @Nullable String headerValue,
    List<Route.Stop> targets,
    Strategy strategy,
    double maxPrice,
    @Nullable String lastResort) {

  public static final String ANY_MODEL = "*";

  /** One place to try. {@link Route#ANY_MODEL} keeps the model asked for. */
  public record Stop(Provider provider, String model) {}

  public enum Strategy {
    ORDERED,
    WEIGHTED,
    FASTEST,
    CHEAPEST
  }

  public boolean matches(String calledProvider, String calledModel) {
    return provider.equals(calledProvider)
        && (model.equals(ANY_MODEL) || model.equals(calledModel));
  }

  /** For people to read. It leaves out the header's value, which may be a secret. */
  @Override
  public String toString() {
    List<String> steps = new ArrayList<>();
    for (Stop stop : targets) {
      steps.add(stop.provider.name() + "/" + stop.model);
    }
    if (lastResort != null) {
      steps.add("the last-resort text");
    }
    return name
        + ": "
        + provider
        + "/"
        + model
        + (headerName == null ? "" : " with " + headerName)
        + " -> "
        + String.join(", ", steps)
        + (strategy == Strategy.ORDERED ? "" : " (" + Text.lower(strategy.name()) + ")");
  }
}
