package dev.breakwater.client.okhttp;

import dev.breakwater.dialect.Rewrite;
import java.util.Locale;
import java.util.Set;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Request;

/**
 * Tags a request that goes to another provider or carries one of our keys. Cookie jars and network
 * interceptors act below the hook, so just before the wire their additions are taken off again.
 */
record ForeignHeaders(HttpUrl url, Headers headers) {
  private static final Set<String> OF_THE_CONNECTION =
      Set.of(
          "host",
          "connection",
          "content-length",
          "content-encoding",
          "transfer-encoding",
          "proxy-authorization");

  /** Spares other hosts' calls the lookup of a tag, in a JVM where no call has ever moved. */
  private static volatile boolean everUsed;

  static Request.Builder tag(Request.Builder builder, HttpUrl url, Headers headers) {
    everUsed = true;
    return builder.tag(ForeignHeaders.class, new ForeignHeaders(url, headers));
  }

  static boolean mayBeOn(Request request) {
    return everUsed && request.tag(ForeignHeaders.class) != null;
  }

  static Request restore(Request atTheWire) {
    ForeignHeaders meant = atTheWire.tag(ForeignHeaders.class);
    boolean sameOrigin = Translation.url(meant.url).sameOrigin(Translation.url(atTheWire.url()));
    Headers.Builder kept = sameOrigin ? meant.headers.newBuilder() : new Headers.Builder();
    Headers found = atTheWire.headers();
    for (int i = 0; i < found.size(); i++) {
      String name = found.name(i).toLowerCase(Locale.ROOT);
      if ((OF_THE_CONNECTION.contains(name) || Rewrite.travels(name)) && kept.get(name) == null) {
        kept.addUnsafeNonAscii(found.name(i), found.value(i));
      }
    }
    boolean samePlace = sameOrigin && meant.url.encodedPath().equals(atTheWire.url().encodedPath());
    HttpUrl url = samePlace ? meant.url : atTheWire.url();
    return atTheWire.newBuilder().url(url).headers(kept.build()).build();
  }
}
