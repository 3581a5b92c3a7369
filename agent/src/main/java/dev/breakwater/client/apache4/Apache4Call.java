package dev.breakwater.client.apache4;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.BlockingCall;
import dev.breakwater.client.DrainingContent;
import dev.breakwater.client.Reentry;
import dev.breakwater.http.Request;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.apache.http.HttpEntity;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.auth.AuthState;
import org.apache.http.client.ClientProtocolException;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpExecutionAware;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.client.utils.URIUtils;
import org.apache.http.conn.ConnectTimeoutException;
import org.apache.http.conn.ConnectionPoolTimeoutException;
import org.apache.http.impl.client.BasicCookieStore;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.execchain.RequestAbortedException;
import org.apache.http.protocol.BasicHttpContext;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** One call through HttpClient 4. Each attempt is a copy of the app's request. */
final class Apache4Call extends BlockingCall<CloseableHttpResponse> {
  private final CloseableHttpClient client;
  private final HttpHost target;
  private final HttpRequest request;
  private final URI uri;
  private final @Nullable HttpContext appContext;

  Apache4Call(
      CloseableHttpClient client,
      HttpHost target,
      HttpRequest request,
      URI uri,
      @Nullable HttpContext appContext) {
    this.client = client;
    this.target = target;
    this.request = request;
    this.uri = uri;
    this.appContext = appContext;
  }

  CloseableHttpResponse sendOnce(@Nullable HttpEntity entity) throws IOException {
    return execute(target, RequestCopy.of(request, uri, entity), appContext);
  }

  @Override
  protected CloseableHttpResponse sendUnguarded(byte[] body) throws IOException {
    return sendOnce(ReplayEntity.of(Translation.entityOf(request), body, false));
  }

  @Override
  protected CloseableHttpResponse exchange(Attempt<CloseableHttpResponse> attempt, AttemptMark mark)
      throws IOException {
    Request meant = attempt.request();
    boolean rewritten = attempt.isRewritten();
    URI place = rewritten ? URI.create(meant.url().full()) : uri;
    HttpEntity body = ReplayEntity.of(Translation.entityOf(request), meant.body(), rewritten);
    HttpRequestBase copy = RequestCopy.of(request, place, body);
    if (rewritten) {
      Translation.replaceHeaders(copy, meant.headers());
    }
    attempt.onAbort(copy::abort);
    HttpContext context = contextFor(mark);
    CloseableHttpResponse response;
    try {
      response = execute(rewritten ? URIUtils.extractHost(place) : target, copy, context);
    } finally {
      context.removeAttribute(AttemptMark.ATTRIBUTE);
    }
    HttpEntity entity = response.getEntity();
    try {
      InputStream content = entity == null ? InputStream.nullInputStream() : entity.getContent();
      attempt.pull(
          response.getStatusLine().getStatusCode(),
          Translation.headers(response, null),
          new DrainingContent(content, copy::abort));
    } catch (IOException | RuntimeException failure) {
      copy.abort();
      throw failure;
    }
    return response;
  }

  @Override
  protected CloseableHttpResponse deliver(Answer.Real<CloseableHttpResponse> real)
      throws IOException {
    onCancel(() -> real.abort(cancellation()));
    return Delivered.of(real);
  }

  @Override
  protected CloseableHttpResponse deliver(Answer.Local<CloseableHttpResponse> local) {
    return Delivered.of(local);
  }

  @Override
  protected IOException cancellation() {
    return new RequestAbortedException("Request aborted");
  }

  @Override
  public Mishap classify(Throwable failure) {
    // A full pool or a redirect loop is no failure of the provider's.
    if (failure instanceof ConnectionPoolTimeoutException
        || failure instanceof ClientProtocolException) {
      return Mishap.APP_FAULT;
    }
    return failure instanceof ConnectTimeoutException ? Mishap.NOT_SENT : super.classify(failure);
  }

  @Override
  public boolean isCancelled() {
    return request instanceof HttpExecutionAware handle && handle.isAborted();
  }

  /**
   * The app's own context, where it will look for cookies and redirects. A foreign attempt only
   * reads from it, or the app would find a key from the settings there.
   */
  private HttpContext contextFor(AttemptMark mark) {
    HttpContext context =
        appContext == null || mark.isForeign() ? new BasicHttpContext(appContext) : appContext;
    if (mark.isForeign()) {
      context.setAttribute(HttpClientContext.COOKIE_STORE, new BasicCookieStore());
      context.setAttribute(HttpClientContext.TARGET_AUTH_STATE, new AuthState());
    }
    context.setAttribute(AttemptMark.ATTRIBUTE, mark);
    return context;
  }

  private CloseableHttpResponse execute(
      HttpHost host, HttpRequestBase copy, @Nullable HttpContext context) throws IOException {
    onCancel(copy::abort);
    return Reentry.unhooked(() -> client.execute(host, copy, context));
  }

  private void onCancel(Runnable action) {
    if (request instanceof HttpExecutionAware handle) {
      handle.setCancellable(
          () -> {
            action.run();
            return true;
          });
    }
  }
}
