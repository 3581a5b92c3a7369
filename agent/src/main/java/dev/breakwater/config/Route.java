package dev.breakwater.config;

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

  /** Leaves out the header's value, which may be a secret. */
  @Override
  public String toString() {
    return name + ": " + provider + "/" + model + " to " + targets;
  }
}
