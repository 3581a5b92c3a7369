package dev.breakwater.client.okhttp;

import dev.breakwater.call.Answer;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Url;
import java.util.function.BiConsumer;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.BufferedSource;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;
import okio.Timeout;
import org.jspecify.annotations.Nullable;

/** Between OkHttp's types and the agent's. */
final class Translation {
  private Translation() {}

  static Url url(HttpUrl url) {
    return new Url(url.scheme(), url.host(), url.port(), url.encodedPath(), url.encodedQuery());
  }

  static Headers headers(okhttp3.Headers headers) {
    return new Headers() {
      @Override
      public @Nullable String first(String name) {
        return headers.get(name);
      }

      @Override
      public void forEach(BiConsumer<String, String> action) {
        for (int i = 0; i < headers.size(); i++) {
          action.accept(headers.name(i), headers.value(i));
        }
      }
    };
  }

  static okhttp3.Headers headers(Headers headers) {
    okhttp3.Headers.Builder builder = new okhttp3.Headers.Builder();
    headers.forEach(builder::addUnsafeNonAscii);
    return builder.build();
  }

  static Response response(Answer.Real<Response> real) {
    ResponseBody original = real.response().body();
    Source source =
        new ForwardingSource(Okio.source(real.stream())) {
          @Override
          public Timeout timeout() {
            return original.source().timeout();
          }
        };
    Response.Builder builder = real.response().newBuilder();
    real.headers().forEach(builder::header);
    return builder.body(body(original.contentType(), original.contentLength(), source)).build();
  }

  static Response response(Answer.Local<Response> local, Request request) {
    okhttp3.Headers headers = okhttp3.Headers.of(local.headers());
    String type = headers.get("content-type");
    long now = System.currentTimeMillis();
    return new Response.Builder()
        .request(request)
        .protocol(Protocol.HTTP_1_1)
        .code(local.status())
        .message("")
        .headers(headers)
        .sentRequestAtMillis(now)
        .receivedResponseAtMillis(now)
        .body(
            body(
                type == null ? null : MediaType.parse(type),
                local.body().length,
                Okio.source(local.stream())))
        .build();
  }

  private static ResponseBody body(@Nullable MediaType type, long length, Source source) {
    BufferedSource buffered = Okio.buffer(source);
    return new ResponseBody() {
      @Override
      public @Nullable MediaType contentType() {
        return type;
      }

      @Override
      public long contentLength() {
        return length;
      }

      @Override
      public BufferedSource source() {
        return buffered;
      }
    };
  }
}
