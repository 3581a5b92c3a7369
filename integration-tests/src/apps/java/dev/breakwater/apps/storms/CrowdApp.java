package dev.breakwater.apps.storms;

import dev.breakwater.it.storms.app.Ask;
import dev.breakwater.it.storms.app.PlainHttp;
import dev.breakwater.it.storms.app.StormClock;
import dev.breakwater.it.storms.app.VirtualThreads;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Makes a crowd of calls within seconds, and prints what became of them and what they cost. */
public final class CrowdApp {
  private static final String PINNED = "jdk.VirtualThreadPinned";

  private static final double CALLS_A_SECOND = 2500;

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .executor(Executors.newFixedThreadPool(4))
          .build();
  private final String url;

  /** Null for async calls. */
  private final ExecutorService virtualThreads;

  private CrowdApp(String url, ExecutorService virtualThreads) {
    this.url = url;
    this.virtualThreads = virtualThreads;
  }

  /** Takes a URL, the number of calls, and {@code async} or {@code virtual}. */
  public static void main(String[] arguments) throws IOException {
    boolean virtual = arguments[2].equals("virtual");
    var app = new CrowdApp(arguments[0], virtual ? VirtualThreads.executor().orElseThrow() : null);
    // The JDK pins a thread that waits for a class to load, whoever's class it is.
    app.call(new Ask(0, 0, Ask.Kind.SIBLING, 10, false)).join();
    try (var recording = new Recording()) {
      recording.enable(PINNED).withoutThreshold().withStackTrace();
      recording.start();
      app.crowd(Integer.parseInt(arguments[1]));
      Path file = Path.of("pinned.jfr");
      recording.dump(file);
      List<RecordedEvent> pinned =
          RecordingFile.readAllEvents(file).stream()
              .filter(event -> event.getEventType().getName().equals(PINNED))
              .toList();
      System.out.println("pinned: " + pinned.size());
      pinned.stream().limit(3).forEach(System.out::println);
    }
    System.out.println("most threads: " + ManagementFactory.getThreadMXBean().getPeakThreadCount());
    System.exit(0);
  }

  private void crowd(int size) {
    var clock = new StormClock(Instant.now());
    var calls = new ArrayList<CompletableFuture<String>>();
    for (int id = 0; id < size; id++) {
      var ask = new Ask(id, id / CALLS_A_SECOND, Ask.Kind.ORDINARY, 10, false);
      clock.sleepUntil(ask.due());
      calls.add(call(ask));
    }
    System.out.println("waiting: " + calls.stream().filter(call -> !call.isDone()).count());
    Map<String, Integer> outcomes = new TreeMap<>();
    calls.forEach(call -> outcomes.merge(call.join(), 1, Integer::sum));
    System.out.println("outcomes: " + outcomes);
  }

  private CompletableFuture<String> call(Ask ask) {
    HttpRequest request = PlainHttp.request(url, ask);
    CompletableFuture<HttpResponse<String>> response =
        virtualThreads == null
            ? client.sendAsync(request, BodyHandlers.ofString())
            : CompletableFuture.supplyAsync(() -> send(request), virtualThreads);
    return response.handle(
        (answer, failure) -> failure == null ? "" + answer.statusCode() : failure.toString());
  }

  private HttpResponse<String> send(HttpRequest request) {
    try {
      return client.send(request, BodyHandlers.ofString());
    } catch (IOException | InterruptedException e) {
      throw new CompletionException(e);
    }
  }
}
