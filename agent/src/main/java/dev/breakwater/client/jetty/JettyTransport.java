package dev.breakwater.client.jetty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.call.Transport;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.http.Url;
import java.net.URI;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.transport.HttpConversation;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.jspecify.annotations.Nullable;

/** Sends each attempt as a request of its own. The app's response listeners see none of them. */
final class JettyTransport implements Transport<AttemptListener> {
  private final AppRequest app;
  private final long startedAt = System.nanoTime();
  private volatile @Nullable AttemptMark latest;
  private volatile boolean sentBefore;

  JettyTransport(AppRequest app) {
    this.app = app;
  }

  /** The captured body, which declares its length only if the app's did. */
  static Request.Content replay(Request.Content original, byte[] bytes) {
    long length = original.getLength() < 0 ? -1 : bytes.length;
    return new BytesRequestContent(original.getContentType(), bytes) {
      @Override
      public long getLength() {
        return length;
      }
    };
  }

  boolean hasSent() {
    AttemptMark mark = latest;
    return sentBefore || (mark != null && mark.isSent());
  }

  @Override
  public void send(Attempt<AttemptListener> attempt) {
    boolean first = latest == null;
    sentBefore = hasSent();
    AttemptMark mark = new AttemptMark(attempt);
    latest = mark;
    HttpRequest outgoing = copy(attempt, mark);
    app.lendListeners(outgoing, first, sentBefore);
    AttemptListener listener = new AttemptListener(attempt, outgoing);
    outgoing.onResponseContentSource(listener).send(listener::onResult);
    attempt.onAbort(listener::abort);
  }

  @Override
  public Mishap classify(Throwable failure) {
    AttemptMark mark = latest;
    if (mark == null) {
      return Mishap.of(failure);
    } else if (failure instanceof TimeoutException) {
      return mark.isSent() ? Mishap.APP_TIMEOUT : Mishap.NOT_SENT;
    }
    return mark.classify(failure);
  }

  @Override
  public long timeout() {
    long whole = MILLISECONDS.toNanos(app.request().getTimeout());
    return whole <= 0 ? 0 : Math.max(1, whole - (System.nanoTime() - startedAt));
  }

  /** Without the total timeout, which the call keeps. Jetty's own copy would drop credentials. */
  private HttpRequest copy(Attempt<?> attempt, AttemptMark mark) {
    HttpRequest original = app.request();
    var meant = attempt.request();
    URI uri = attempt.isRewritten() ? URI.create(meant.url().full()) : original.getURI();
    HttpConversation conversation = new HttpConversation();
    conversation.setAttribute(AttemptMark.ATTRIBUTE, mark);
    HttpRequest copy = new AttemptRequest(app.client(), conversation, uri, mark);
    copy.method(original.getMethod())
        .followRedirects(original.isFollowRedirects())
        .idleTimeout(original.getIdleTimeout(), MILLISECONDS)
        .tag(original.getTag())
        .trailersSupplier(mark.isForeign() ? null : original.getTrailersSupplier())
        .onPush(original.getPushHandler());
    if (!attempt.isRewritten() || meant.url().sameOrigin(Url.of(original.getURI()))) {
      copy.transport(original.getTransport());
    }
    if (original.isVersionExplicit()) {
      copy.version(original.getVersion());
    }
    original.getAttributes().forEach(copy::attribute);
    original.getCookies().forEach(copy::cookie);
    if (attempt.isRewritten()) {
      Translation.replaceHeaders(copy, meant.headers());
    } else {
      copy.headers(fields -> fields.clear().add(original.getHeaders()));
    }
    if (original.getBody() != null) {
      copy.body(replay(original.getBody(), meant.body()));
    }
    return copy;
  }
}
