package dev.breakwater.client.aws;

import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.client.Adapter;
import dev.breakwater.dialect.Intent;
import dev.breakwater.http.Url;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;
import software.amazon.awssdk.http.SdkHttpHeaders;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.async.SdkHttpContentPublisher;

/** The AWS SDK's asynchronous Netty client, through its public API alone. */
public final class AwsNettyAdapter implements Adapter {
  private final Guard guard;

  public AwsNettyAdapter(Guard guard) throws ReflectiveOperationException {
    this.guard = guard;
    // Early versions of the SDK lack these.
    SdkHttpHeaders.class.getMethod("forEachHeader", BiConsumer.class);
    SdkHttpRequest.class.getMethod("encodedQueryParameters");
    FlowAdapters.class.getMethod("toFlowPublisher", Publisher.class);
  }

  @Override
  public boolean wants(Object client, @Nullable Object argument) {
    return argument instanceof AsyncExecuteRequest call
        && guard.guards(Url.bare(call.request().host()), call.request().port());
  }

  @Override
  public @Nullable Callable<Future<?>> prepare(String method, Object[] selfAndArguments) {
    AsyncExecuteRequest app = (AsyncExecuteRequest) selfAndArguments[1];
    SdkHttpRequest request = app.request();
    SdkHttpContentPublisher body = app.requestContentPublisher();
    Url url =
        new Url(
            request.protocol(),
            Url.bare(request.host()),
            request.port(),
            request.encodedPath(),
            request.encodedQueryParameters().orElse(null));
    if (body == null || app.fullDuplex() || Intent.leftAlone(url.path(), new AwsHeaders(request))) {
      return null;
    }
    HeldBytes held = guard.bufferFor(url, body.contentLength().orElse(-1L));
    if (held == null) {
      return null;
    }
    AwsTransport transport = new AwsTransport((SdkAsyncHttpClient) selfAndArguments[0], app);
    return new AwsCall(guard, transport, url, held)::execute;
  }
}
