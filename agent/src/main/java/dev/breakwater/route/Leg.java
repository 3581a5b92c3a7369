package dev.breakwater.route;

import dev.breakwater.config.Provider;
import org.jspecify.annotations.Nullable;

/**
 * One way to serve a call: a target and a credential.
 *
 * @param apiKey a key from the settings; null for the app's own credential, or for none
 * @param credential a fingerprint of whichever it is
 * @param asked whether the target is the one that the app asked for
 * @param reserve to be tried only when no other way is left
 */
public record Leg(
    Target target,
    Provider provider,
    @Nullable String apiKey,
    long credential,
    boolean asked,
    boolean reserve) {

  /** Whether this is the call just as the app made it. */
  public boolean isOriginal() {
    return asked && apiKey == null;
  }

  @Override
  public String toString() {
    return target.name();
  }
}
