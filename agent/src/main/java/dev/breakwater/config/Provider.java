package dev.breakwater.config;

import dev.breakwater.http.Url;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Someone who answers calls.
 *
 * @param vendor the built-in provider that its host or else its name stands for, or empty
 * @param base has no trailing slash; a call to a regional host has another origin than this
 * @param dialect null where unknown
 * @param headers by lower-case name
 */
public record Provider(
    String name,
    String vendor,
    @Nullable Url base,
    @Nullable Dialect dialect,
    List<String> apiKeys,
    Map<String, String> headers) {

  @Override
  public String toString() {
    return base == null ? name : name + " at " + base;
  }
}
