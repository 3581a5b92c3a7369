package dev.breakwater.apps;

import dev.breakwater.it.puppet.Call;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClientRequest;

/** Drives Spring's WebClient on Reactor Netty, which decodes gzip as it does by default there. */
public final class WebClientDriver extends ReactorDriver {
  public WebClientDriver() {}

  @Override
  Mono<Response> exchange(Call call) {
    WebClient.RequestBodySpec request =
        WebClient.builder()
            .clientConnector(new ReactorClientHttpConnector(client(call).compress(true)))
            .build()
            .method(HttpMethod.valueOf(call.method()))
            .uri(URI.create(call.url()))
            .httpRequest(
                raw -> raw.<HttpClientRequest>getNativeRequest().responseTimeout(call.timeout()));
    call.headers().forEach(request::header);
    if (call.bodyKind() == Call.BodyKind.ONE_SHOT) {
      request.contentLength(call.bytes().length);
    }
    if (call.bodyKind() != Call.BodyKind.BYTES) {
      request.body(pieces(call), byte[].class);
    } else if (!call.body().isEmpty()) {
      request.bodyValue(call.bytes());
    }
    return request
        .retrieve()
        .onStatus(any -> true, response -> Mono.empty())
        .toEntityFlux(DataBuffer.class)
        .map(
            entity -> {
              Map<String, List<String>> headers = new HashMap<>();
              entity.getHeaders().forEach(headers::put);
              var body = entity.getBody().map(WebClientDriver::bytes);
              return new Response(entity.getStatusCode().value(), headers, pipe(body));
            });
  }

  private static byte[] bytes(DataBuffer buffer) {
    var bytes = new byte[buffer.readableByteCount()];
    buffer.read(bytes);
    DataBufferUtils.release(buffer);
    return bytes;
  }
}
