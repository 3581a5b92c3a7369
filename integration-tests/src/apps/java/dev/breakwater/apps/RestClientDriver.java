package dev.breakwater.apps;

import dev.breakwater.it.puppet.Call;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.ReactorClientHttpRequestFactory;
import org.springframework.web.client.ResourceAccessException;
import org.springframework.web.client.RestClient;

/** Drives Spring's blocking RestClient on Reactor Netty. */
public final class RestClientDriver extends ReactorDriver {
  public RestClientDriver() {}

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    onCancel.accept(Thread.currentThread()::interrupt);
    var factory = new ReactorClientHttpRequestFactory(client(call).responseTimeout(call.timeout()));
    RestClient.RequestBodySpec request =
        RestClient.builder()
            .requestFactory(factory)
            .build()
            .method(HttpMethod.valueOf(call.method()))
            .uri(URI.create(call.url()));
    call.headers().forEach(request::header);
    if (call.bodyKind() == Call.BodyKind.ONE_SHOT) {
      request.contentLength(call.bytes().length);
    }
    if (call.bodyKind() != Call.BodyKind.BYTES) {
      request.body(call.openBody()::transferTo);
    } else if (!call.body().isEmpty()) {
      request.body(call.bytes());
    }
    try {
      return request.exchange(
          (sent, response) -> {
            Map<String, List<String>> headers = new HashMap<>();
            response.getHeaders().forEach(headers::put);
            var body = new CheckedBody(response.getBody(), call.streamed());
            onCancel.accept(body::close);
            return new Response(response.getStatusCode().value(), headers, body);
          },
          false);
    } catch (ResourceAccessException failure) {
      throw (IOException) failure.getCause();
    }
  }

  /**
   * Spring's stream fails with unchecked exceptions, and a read waits until it can fill its buffer.
   */
  private static final class CheckedBody extends FilterInputStream {
    private final boolean live;

    CheckedBody(InputStream body, boolean live) {
      super(body);
      this.live = live;
    }

    @Override
    public int read() throws IOException {
      var one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      try {
        return in.read(buffer, offset, live ? Math.min(1, length) : length);
      } catch (RuntimeException failure) {
        if (asIoFailure(failure) instanceof IOException io) {
          throw io;
        }
        throw failure;
      }
    }

    @Override
    public void close() {
      try {
        in.close();
      } catch (IOException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
