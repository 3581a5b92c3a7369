package dev.breakwater.client.apache5;

import dev.breakwater.call.Mishap;
import dev.breakwater.client.AttemptMark;
import java.io.InterruptedIOException;
import org.apache.hc.client5.http.ClientProtocolException;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.cookie.BasicCookieStore;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ConnectionRequestTimeoutException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.protocol.BasicHttpContext;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** What the classic and the async client have in common. */
final class Attempts {
  private Attempts() {}

  /** Before 5.2, interceptors ran before connecting, so nothing told that a request had left. */
  static void requireKnownVersion() throws NoSuchMethodException {
    var unused =
        HttpClient.class.getMethod(
            "executeOpen", HttpHost.class, ClassicHttpRequest.class, HttpContext.class);
  }

  /**
   * The app's own context, where it will look for cookies and redirects. A foreign attempt only
   * reads from it, or the app would find a key from the settings there.
   */
  static HttpContext contextFor(AttemptMark mark, @Nullable HttpContext apps) {
    HttpContext context = apps == null ? HttpClientContext.create() : apps;
    if (mark.isForeign()) {
      HttpClientContext parent = HttpClientContext.adapt(context);
      HttpClientContext child = new HttpClientContext(new BasicHttpContext(context));
      child.setCookieStore(new BasicCookieStore());
      child.setCredentialsProvider(parent.getCredentialsProvider());
      if (!RequestConfig.DEFAULT.equals(parent.getRequestConfig())) {
        child.setRequestConfig(parent.getRequestConfig());
      }
      context = child;
    }
    context.setAttribute(AttemptMark.ATTRIBUTE, mark);
    return context;
  }

  static @Nullable AttemptMark markIn(@Nullable HttpContext context) {
    return context == null ? null : (AttemptMark) context.getAttribute(AttemptMark.ATTRIBUTE);
  }

  /** How the async client reports a cancel. */
  static InterruptedIOException cancellation() {
    return new InterruptedIOException("Request cancelled");
  }

  /** A full pool or a redirect loop is no failure of the provider's. */
  static boolean isOwnComplaint(Throwable failure) {
    return Mishap.causedBy(failure, ConnectionRequestTimeoutException.class)
        || failure instanceof ClientProtocolException;
  }
}
