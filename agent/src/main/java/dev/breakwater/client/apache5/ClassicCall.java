package dev.breakwater.client.apache5;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Attempt;
import dev.breakwater.call.Mishap;
import dev.breakwater.client.AttemptMark;
import dev.breakwater.client.BlockingCall;
import dev.breakwater.client.DrainingContent;
import dev.breakwater.client.Reentry;
import dev.breakwater.client.WrittenBody;
import dev.breakwater.http.Request;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.apache.hc.client5.http.classic.HttpClient;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.Configurable;
import org.apache.hc.client5.http.impl.classic.RequestFailedException;
import org.apache.hc.core5.concurrent.CancellableDependency;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** One call through the classic client. Each attempt is a copy of the app's request. */
final class ClassicCall extends BlockingCall<ClassicHttpResponse> {
  private static final URI NOWHERE = URI.create("/");

  private final HttpClient client;
  private final @Nullable HttpHost target;
  private final ClassicHttpRequest request;
  private final @Nullable HttpContext appContext;
  private final LocalResponses localResponses;

  ClassicCall(
      HttpClient client,
      @Nullable HttpHost target,
      ClassicHttpRequest request,
      @Nullable HttpContext appContext,
      LocalResponses localResponses) {
    this.client = client;
    this.target = target;
    this.request = request;
    this.appContext = appContext;
    this.localResponses = localResponses;
  }

  ClassicHttpResponse sendOnce(WrittenBody.Writer body) throws IOException {
    return execute(target, copyWith(ReplayEntity.once(request.getEntity(), body)), appContext);
  }

  @Override
  protected ClassicHttpResponse sendUnguarded(byte[] body) throws IOException {
    return execute(target, copyWith(ReplayEntity.of(request.getEntity(), body, false)), appContext);
  }

  @Override
  protected ClassicHttpResponse exchange(Attempt<ClassicHttpResponse> attempt, AttemptMark mark)
      throws IOException {
    Request meant = attempt.request();
    boolean rewritten = attempt.isRewritten();
    HttpUriRequestBase copy =
        copyWith(ReplayEntity.of(request.getEntity(), meant.body(), rewritten));
    if (rewritten) {
      Translation.rewrite(copy, meant.url(), meant.headers());
    }
    attempt.onAbort(copy::cancel);
    HttpContext context = Attempts.contextFor(mark, appContext);
    ClassicHttpResponse response;
    try {
      response = execute(rewritten ? Translation.target(meant.url()) : target, copy, context);
    } finally {
      context.removeAttribute(AttemptMark.ATTRIBUTE);
    }
    HttpEntity entity = response.getEntity();
    try {
      InputStream content = entity == null ? InputStream.nullInputStream() : entity.getContent();
      attempt.pull(
          response.getCode(),
          Translation.ofResponse(response, entity),
          new DrainingContent(content, copy::cancel));
    } catch (IOException | RuntimeException failure) {
      copy.cancel();
      throw failure;
    }
    return response;
  }

  @Override
  protected ClassicHttpResponse deliver(Answer.Real<ClassicHttpResponse> real) throws IOException {
    ClassicHttpResponse response = real.response();
    real.headers().forEach(response::setHeader);
    if (response.getEntity() == null) {
      real.stream().close();
    } else {
      response.setEntity(new GuardedEntity(response.getEntity(), real.stream()));
      onCancel(() -> real.abort(cancellation()));
    }
    return response;
  }

  @Override
  protected ClassicHttpResponse deliver(Answer.Local<ClassicHttpResponse> local) {
    return localResponses.of(local);
  }

  @Override
  protected IOException cancellation() {
    return new RequestFailedException("Request aborted");
  }

  @Override
  public Mishap classify(Throwable failure) {
    return Attempts.isOwnComplaint(failure) ? Mishap.APP_FAULT : super.classify(failure);
  }

  @Override
  public boolean isCancelled() {
    return request instanceof CancellableDependency handle && handle.isCancelled();
  }

  private HttpUriRequestBase copyWith(@Nullable HttpEntity entity) {
    HttpUriRequestBase copy = new HttpUriRequestBase(request.getMethod(), NOWHERE);
    Translation.copy(request, copy);
    copy.setEntity(entity);
    if (request instanceof Configurable configured) {
      copy.setConfig(configured.getConfig());
    }
    return copy;
  }

  private ClassicHttpResponse execute(
      @Nullable HttpHost host, HttpUriRequestBase copy, @Nullable HttpContext context)
      throws IOException {
    onCancel(copy::cancel);
    return Reentry.unhooked(() -> client.executeOpen(host, copy, context));
  }

  private void onCancel(Runnable action) {
    if (request instanceof CancellableDependency handle) {
      handle.setDependency(
          () -> {
            action.run();
            return true;
          });
    }
  }
}
