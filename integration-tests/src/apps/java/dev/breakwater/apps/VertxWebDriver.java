package dev.breakwater.apps;

import dev.breakwater.it.puppet.Call;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.client.WebClient;
import java.io.ByteArrayInputStream;
import java.util.concurrent.CompletableFuture;

/** Drives the web client of Vert.x, which reads answers whole and cannot cancel. */
public final class VertxWebDriver extends VertxDriver {
  public VertxWebDriver() {}

  @Override
  Future<Response> exchange(Call call, CompletableFuture<Void> cancelled) {
    var request =
        WebClient.wrap(client(call)).requestAbs(HttpMethod.valueOf(call.method()), call.url());
    call.headers().forEach(request::putHeader);
    if (call.timeout() != null) {
      request.timeout(call.timeout().toMillis());
    }
    return (call.body().isEmpty()
            ? request.send()
            : request.sendBuffer(Buffer.buffer(call.bytes())))
        .map(
            whole -> {
              byte[] body = whole.body() == null ? new byte[0] : whole.body().getBytes();
              return response(whole.statusCode(), whole.headers(), new ByteArrayInputStream(body));
            });
  }
}
