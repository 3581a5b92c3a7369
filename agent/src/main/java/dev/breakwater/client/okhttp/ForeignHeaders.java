package dev.breakwater.client.okhttp;

import dev.breakwater.client.AttemptMark;
import dev.breakwater.dialect.Rewrite;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import okhttp3.HttpUrl;
import okhttp3.Request;

/**
 * For a request that goes to another provider or carries one of our keys. Cookie jars and network
 * interceptors act below the hook, so only just before the wire does it take its real form.
 */
final class ForeignHeaders {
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

  static Request restore(AttemptMark mark, HttpUrl meant, Request atTheWire) {
    Url found = Translation.url(atTheWire.url());
    boolean samePlace =
        found.sameOrigin(Translation.url(meant)) && found.path().equals(meant.encodedPath());
    Headers kept = Headers.of(mark.headersFor(found, Translation.headers(atTheWire.headers())));
    return atTheWire
        .newBuilder()
        .url(samePlace ? meant : atTheWire.url())
        .headers(Translation.headers(kept))
        .build();
  }
}
