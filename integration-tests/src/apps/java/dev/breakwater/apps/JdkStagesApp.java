package dev.breakwater.apps;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Says what a stage after sendAsync sees, on a client whose executor has one thread. */
public final class JdkStagesApp {
  private static final String ONLY_THREAD = "the client's only thread";

  private JdkStagesApp() {}

  /** Takes a URL and a body to post there. */
  public static void main(String[] args) throws Exception {
    ExecutorService executor = Executors.newSingleThreadExecutor(r -> new Thread(r, ONLY_THREAD));
    HttpClient client =
        HttpClient.newBuilder()
            .executor(executor)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(args[0]))
            .POST(HttpRequest.BodyPublishers.ofString(args[1]))
            .build();
    List<BodyHandler<?>> handlers = List.of(BodyHandlers.ofString(), BodyHandlers.ofInputStream());
    for (BodyHandler<?> handler : handlers) {
      System.out.println(client.sendAsync(request, handler).thenApply(JdkStagesApp::seen).get());
    }
    System.exit(0);
  }

  private static String seen(HttpResponse<?> response) {
    return "%d from %s after %s, %s, %s"
        .formatted(
            response.statusCode(),
            response.uri().getPath(),
            response.previousResponse().map(HttpResponse::statusCode).orElse(null),
            response.sslSession().isPresent() ? "TLS" : "plain",
            Thread.currentThread().getName().equals(ONLY_THREAD) ? ONLY_THREAD : "free to block");
  }
}
