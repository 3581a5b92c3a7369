package dev.breakwater.apps;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpMethod;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.netty.NettyAsyncHttpClientBuilder;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.core.util.FluxUtil;
import dev.breakwater.it.puppet.Call;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import reactor.core.publisher.Mono;

/** Drives the HTTP client of Azure's SDKs, with its own timeouts and its own ways to send. */
public final class AzureDriver extends ReactorDriver {
  public AzureDriver() {}

  @Override
  Mono<Response> exchange(Call call) {
    HttpClient azure = new NettyAsyncHttpClientBuilder(client(call)).build();
    var request = new HttpRequest(HttpMethod.valueOf(call.method()), call.url());
    call.headers()
        .forEach((name, value) -> request.setHeader(HttpHeaderName.fromString(name), value));
    if (!call.body().isEmpty()) {
      request.setBody(body(call));
    }
    Context context =
        call.timeout() == null
            ? Context.NONE
            : new Context("azure-response-timeout", call.timeout());
    return azure
        .send(request, context)
        .onErrorMap(TimeoutException.class, IOException::new)
        .map(
            response -> {
              Map<String, List<String>> headers = new HashMap<>();
              response.getHeaders().forEach(h -> headers.put(h.getName(), h.getValuesList()));
              var body = response.getBody().map(FluxUtil::byteBufferToArray);
              return new Response(response.getStatusCode(), headers, pipe(body));
            });
  }

  private static BinaryData body(Call call) {
    return switch (call.bodyKind()) {
      case BYTES -> BinaryData.fromBytes(call.bytes());
      case ONE_SHOT -> BinaryData.fromStream(call.openBody(), (long) call.bytes().length);
      case UNKNOWN_LENGTH ->
          BinaryData.fromFlux(pieces(call).map(ByteBuffer::wrap), null, false).block();
    };
  }
}
