package dev.breakwater.it.storms.app;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.stream.Stream;

/** One request through {@code java.net.http}, with no protection of any kind. */
public final class PlainHttp {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** The provider's answer was an error. */
  public static final class Rejected extends Exception {
    private static final long serialVersionUID = 1;

    public final int status;
    public final Duration retryAfter;

    Rejected(HttpResponse<?> response) {
      super("status " + response.statusCode(), null, false, false);
      status = response.statusCode();
      retryAfter = Duration.ofSeconds(response.headers().firstValueAsLong("retry-after").orElse(0));
    }
  }

  private PlainHttp() {}

  public static HttpRequest request(String url, Ask ask) {
    String body =
        """
        {"model":"%s","max_tokens":64,"messages":[{"role":"user","content":"%s"}],"stream":%b}"""
            .formatted(ask.model(), ask.prompt(), ask.stream());
    return HttpRequest.newBuilder(URI.create(url))
        .header("content-type", "application/json")
        .header("authorization", "Bearer storm-key")
        .POST(BodyPublishers.ofString(body))
        .build();
  }

  public static void call(Plan plan, String origin, Ask ask, Runnable onOutput) throws Exception {
    HttpRequest request = request(origin + plan.path(), ask);
    // Only the workers are meant to block platform threads inside the client.
    HttpResponse<Stream<String>> response =
        VirtualThreads.AVAILABLE || plan.style() == Plan.Style.WORKERS
            ? CLIENT.send(request, BodyHandlers.ofLines())
            : CLIENT.sendAsync(request, BodyHandlers.ofLines()).get();
    try (Stream<String> lines = response.body()) {
      lines.filter(line -> line.contains(Caller.FIRST_WORD)).forEach(line -> onOutput.run());
    }
    if (response.statusCode() != 200) {
      throw new Rejected(response);
    }
  }
}
