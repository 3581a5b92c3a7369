package dev.breakwater.client.okhttp;

import dev.breakwater.dialect.Rewrite;
import java.util.Locale;
import java.util.Set;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Request;

/**
 * For a request that goes to another provider or carries one of our keys. Cookie jars and network
 * interceptors act below the hook, so just before the wire their additions are taken off again.
 */
final class ForeignHeaders {
  private static final Set<String> OF_THE_CONNECTION =
      Set.of(
          "host",
          "connection",
          "content-length",
          "content-encoding",
          "transfer-encoding",
          "proxy-authorization");

  private ForeignHeaders() {}

  /**
   * What the app's network interceptors and authenticator get to see: no key, in header or query.
   */
  static Request disguise(Request meant) {
    Request.Builder shown = meant.newBuilder().url(meant.url().newBuilder().query(null).build());
    for (String name : meant.headers().names()) {
      if (!Rewrite.travels(name)) {
        shown.removeHeader(name);
      }
    }
    return shown.build();
  }

  static Request restore(Request meant, Request atTheWire) {
    HttpUrl url = meant.url();
    boolean sameOrigin = Translation.url(url).sameOrigin(Translation.url(atTheWire.url()));
    Headers.Builder kept = sameOrigin ? meant.headers().newBuilder() : new Headers.Builder();
    Headers found = atTheWire.headers();
    for (int i = 0; i < found.size(); i++) {
      String name = found.name(i).toLowerCase(Locale.ROOT);
      if ((OF_THE_CONNECTION.contains(name) || Rewrite.travels(name)) && kept.get(name) == null) {
        kept.addUnsafeNonAscii(found.name(i), found.value(i));
      }
    }
    boolean samePlace = sameOrigin && url.encodedPath().equals(atTheWire.url().encodedPath());
    return atTheWire
        .newBuilder()
        .url(samePlace ? url : atTheWire.url())
        .headers(kept.build())
        .build();
  }
}
