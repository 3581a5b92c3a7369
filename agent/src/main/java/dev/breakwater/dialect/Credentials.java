package dev.breakwater.dialect;

import dev.breakwater.http.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where requests carry their credentials. */
public final class Credentials {

  /** The headers that hold a key, or choose the account that a key acts for. */
  static final List<String> HEADERS =
      List.of(
          "authorization",
          "x-api-key",
          "api-key",
          "x-goog-api-key",
          "ocp-apim-subscription-key",
          "openai-organization",
          "openai-project",
          "x-goog-user-project");

  static final String QUERY_KEY = "key";

  private static final String SIGNATURE_SCHEME = "AWS4-";
  private static final String BEARER = "Bearer ";
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private Credentials() {}

  /**
   * Tells one credential from another, alike in every JVM, without holding on to it. It is quick
   * rather than one-way, so it must not leave the process as it is.
   *
   * @return 0 if the request has none
   */
  public static long fingerprint(Request request) {
    long hash = mix(0, Query.value(request.url().query(), QUERY_KEY));
    for (String name : HEADERS) {
      hash = mix(hash, request.headers().first(name));
    }
    return hash;
  }

  /** The fingerprint of a request that carries this key and no other credential. */
  public static long fingerprint(String key) {
    return mix(0, key);
  }

  public static boolean carries(Request request, String key) {
    long wanted = fingerprint(key);
    for (String name : HEADERS) {
      if (mix(0, request.headers().first(name)) == wanted) {
        return true;
      }
    }
    return key.equals(Query.value(request.url().query(), QUERY_KEY));
  }

  static boolean isSigned(Request request) {
    String authorization = request.headers().first("authorization");
    return (authorization != null && authorization.startsWith(SIGNATURE_SCHEME))
        || Query.value(request.url().query(), "X-Amz-Signature") != null;
  }

  private static long mix(long soFar, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      return soFar;
    }
    int from = value.regionMatches(true, 0, BEARER, 0, BEARER.length()) ? BEARER.length() : 0;
    int to = value.length();
    if (value.startsWith(SIGNATURE_SCHEME) && value.indexOf('/') > 0) {
      // All that follows "Credential=<access key id>" changes from call to call.
      to = value.indexOf('/');
    }
    long hash = soFar ^ MULTIPLIER;
    for (int i = from; i < to; i++) {
      hash = Long.rotateLeft((hash ^ value.charAt(i)) * MULTIPLIER, 29);
    }
    return hash == 0 ? 1 : hash;
  }
}
