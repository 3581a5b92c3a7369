package dev.breakwater.apps.sdks;

import feign.Feign;
import feign.FeignException;
import feign.Headers;
import feign.RequestLine;
import feign.RetryableException;
import java.io.IOException;
import java.util.function.Consumer;

/** Feign with its default client, HttpURLConnection, and its default retryer. */
public final class FeignDriver extends SdkDriver<FeignDriver.Chat> {
  @Headers({"Content-Type: application/json", "Authorization: Bearer " + KEY})
  interface Chat {
    @RequestLine("POST " + ChatJson.PATH)
    byte[] complete(String json);

    @RequestLine("POST " + ChatJson.PATH)
    feign.Response stream(String json);
  }

  @Override
  Chat connect(String origin) {
    return Feign.builder().target(Chat.class, origin);
  }

  @Override
  String ask(Chat chat, String prompt) throws IOException {
    try {
      return ChatJson.text(chat.complete(ChatJson.request(prompt, false)));
    } catch (RetryableException failure) {
      if (failure.retryAfter() != null) {
        // A test sees only the stack trace.
        long wait = Math.max(0, failure.retryAfter() - System.currentTimeMillis());
        failure.addSuppressed(new Exception("Retry after " + wait + " ms"));
      }
      throw failure;
    }
  }

  @Override
  void stream(Chat chat, String prompt, Consumer<String> onText) throws IOException {
    try (feign.Response response = chat.stream(ChatJson.request(prompt, true))) {
      if (response.status() != 200) {
        throw FeignException.errorStatus("stream", response);
      }
      ChatJson.read(response.body().asInputStream(), onText);
    }
  }
}
