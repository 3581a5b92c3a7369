package dev.breakwater.client.jetty;

import dev.breakwater.client.AttemptMark;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.net.URI;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.transport.HttpConversation;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.jspecify.annotations.Nullable;

/** The request of one attempt, and each copy that Jetty makes of it for a redirect or challenge. */
final class AttemptRequest extends HttpRequest {
  private final HttpClient client;
  private final AttemptMark mark;
  private volatile @Nullable String scrubbedTarget;

  AttemptRequest(HttpClient client, HttpConversation conversation, URI uri, AttemptMark mark) {
    super(client, conversation, uri);
    this.client = client;
    this.mark = mark;
  }

  @Override
  protected HttpRequest copyInstance(URI uri) {
    return new AttemptRequest(client, getConversation(), uri, mark);
  }

  /**
   * Cookies, credentials and listeners have all had their turn after this, and the wire is next.
   */
  @Override
  public void notifyHeaders() {
    super.notifyHeaders();
    if (mark.isForeign()) {
      Url origin = new Url(getScheme(), Url.bare(getHost()), getPort(), "", null);
      Headers found = Translation.headers(getHeaders());
      Translation.replaceHeaders(this, Headers.of(mark.headersFor(origin, found)));
      String query = getQuery();
      scrubbedTarget = mark.targetFor(origin, query == null ? getPath() : getPath() + "?" + query);
    }
    mark.sending();
  }

  /** A query, once set, cannot be taken off. */
  @Override
  public @Nullable String getQuery() {
    String target = scrubbedTarget;
    if (target == null) {
      return super.getQuery();
    }
    int start = target.indexOf('?');
    return start < 0 ? null : target.substring(start + 1);
  }
}
