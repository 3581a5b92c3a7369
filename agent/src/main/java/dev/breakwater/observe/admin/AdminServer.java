package dev.breakwater.observe.admin;

import static dev.breakwater.policy.Scheduler.SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.breakwater.log.Log;
import dev.breakwater.observe.Json;
import dev.breakwater.observe.Snapshots;
import dev.breakwater.observe.Status;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.threads.AgentThreads;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The read-only HTTP endpoints. Start it from a daemon thread, which its own threads take after.
 */
final class AdminServer {
  private static final int MOST_THREADS = 32;
  private static final long TIME_PER_REQUEST = 10 * SECOND;
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final String JSON = "application/json";
  private static final String NOTHING_FROM_ELSEWHERE =
      "default-src 'none'; connect-src 'self'; img-src data:; script-src 'unsafe-inline'; style-src 'unsafe-inline'";

  private final Snapshots snapshots;
  private final Scheduler scheduler;
  private final HttpServer server;
  private final History history;
  private final Series series = new Series();
  private final ThreadPoolExecutor handlers =
      new ThreadPoolExecutor(
          0, MOST_THREADS, 5, SECONDS, new SynchronousQueue<>(), new AgentThreads("admin"));

  /** The body of {@code /health}. */
  public record Health(boolean healthy, List<String> unprotected) {}

  private record Reply(int status, String type, String body) {}

  AdminServer(InetSocketAddress address, Snapshots snapshots, Scheduler scheduler)
      throws IOException {
    this.snapshots = snapshots;
    this.scheduler = scheduler;
    this.history = new History(snapshots.read(), scheduler.now());
    server = HttpServer.create(address, 0);
    server.createContext("/", this::handle);
    server.setExecutor(this::runInTime);
    server.start();
  }

  void sample() {
    history.sampleIfDue(snapshots::read, scheduler.now());
  }

  void close() {
    server.stop(0);
    handlers.shutdownNow();
  }

  /** The server itself would wait for ever for a client that stalls. */
  private void runInTime(Runnable exchange) {
    Future<?> running = handlers.submit(exchange);
    scheduler.at(scheduler.now() + TIME_PER_REQUEST, () -> running.cancel(true));
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      boolean head = exchange.getRequestMethod().equals("HEAD");
      boolean reads = head || exchange.getRequestMethod().equals("GET");
      Reply reply =
          reads
              ? get(exchange.getRequestURI())
              : new Reply(405, TEXT, "These endpoints are read-only\n");
      byte[] body = reply.body.getBytes(UTF_8);
      var headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type);
      headers.set("Allow", "GET, HEAD");
      headers.set("Cache-Control", "no-store");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Content-Security-Policy", NOTHING_FROM_ELSEWHERE);
      exchange.sendResponseHeaders(reply.status, head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply get(URI uri) throws IOException {
    try {
      return switch (uri.getPath()) {
        case "/" -> new Reply(200, "text/html; charset=utf-8", page());
        case "/status" -> new Reply(200, JSON, Json.of(snapshots.status()));
        case "/history" -> new Reply(200, JSON, Json.of(history.read()));
        case "/health" ->
            health(
                uri.getQuery() != null
                    && uri.getQuery().matches("(.*&)?strict(=|=true|=1)?(&.*)?"));
        case "/metrics" -> new Reply(200, Metrics.CONTENT_TYPE, metrics());
        default -> new Reply(404, TEXT, "Try /, /status, /health or /metrics\n");
      };
    } catch (RuntimeException | LinkageError bug) {
      Log.fault(bug);
      return new Reply(500, TEXT, "An internal fault; see the log\n");
    }
  }

  private Reply health(boolean strict) {
    Status status = snapshots.status();
    Health health = new Health(status.healthy(), status.unprotected());
    return new Reply(strict && !health.healthy ? 503 : 200, JSON, Json.of(health));
  }

  /** One at a time, since each scrape counts on from the one before. */
  private synchronized String metrics() throws IOException {
    var reading = snapshots.read();
    return new Metrics(series.update(reading), snapshots.status(reading)).text();
  }

  private static String page() throws IOException {
    try (InputStream in = AdminServer.class.getClassLoader().getResourceAsStream("page.html")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }
}
