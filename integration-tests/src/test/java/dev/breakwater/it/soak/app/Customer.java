package dev.breakwater.it.soak.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.breakwater.it.puppet.Driver;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Makes calls through one client, and checks that each gets its own answer, whole and once. */
final class Customer {
  /** The ending of a call whose answer stopped short, and whose read did not fail. */
  static final String CUT_UNNOTICED = "cut-unnoticed";

  private static final Pattern MARK = Pattern.compile("<\\d+>\\w*");

  /** Clients keep the connection of an abandoned body for good, with or without the agent. */
  private static final int MOST_ABANDONED = 4;

  final String name;
  private final String origin;
  private final Driver driver;
  private final ScheduledExecutorService cancels;
  private final Queue<InputStream> abandoned = new ConcurrentLinkedQueue<>();

  /** Takes the name, the origin, the driver and its class path, with tabs between them. */
  Customer(String description, ScheduledExecutorService cancels) throws Exception {
    String[] fields = description.split("\t", -1);
    var classPath = new ArrayList<URL>();
    for (String entry : fields[3].split(File.pathSeparator, -1)) {
      classPath.add(new File(entry).toURI().toURL());
    }
    var loader = new URLClassLoader(classPath.toArray(URL[]::new));
    this.name = fields[0];
    this.origin = fields[1];
    this.driver =
        loader.loadClass(fields[2]).asSubclass(Driver.class).getConstructor().newInstance();
    this.cancels = cancels;
  }

  /** Returns how the call ended. Throws if it ended in a way that it never may. */
  String call(Order order, int cancelAfterMicros) throws Exception {
    Thread.currentThread().setContextClassLoader(driver.getClass().getClassLoader());
    var cancel = new Cancel();
    if (order.habit() == Order.Habit.CANCELS_EARLY) {
      var unused = cancels.schedule(cancel::ifWaiting, cancelAfterMicros, MICROSECONDS);
    }
    Driver.Response response;
    try {
      response = driver.send(order.toCall(origin), cancel::use);
    } catch (Exception failure) {
      if (cancel.stopWaiting()) {
        return "cancelled";
      }
      Throwable cause = failure instanceof ExecutionException ? failure.getCause() : failure;
      if (cause instanceof IOException) {
        return "failed";
      }
      throw failure;
    }
    if (cancel.stopWaiting()) {
      drop(response.body());
      return "cancelled";
    }
    return take(response, order, cancel);
  }

  void closeAbandoned(int keep) {
    while (abandoned.size() > keep) {
      InputStream oldest = abandoned.poll();
      if (oldest != null) {
        drop(oldest);
      }
    }
  }

  void shutDown() throws Exception {
    driver.shutDown();
  }

  private String take(Driver.Response response, Order order, Cancel cancel) {
    InputStream body = response.body();
    if (order.habit() == Order.Habit.ABANDONS) {
      abandoned.add(body);
      closeAbandoned(MOST_ABANDONED);
      return "abandoned";
    }
    try {
      switch (order.habit()) {
        case CLOSES_UNREAD -> {}
        case CLOSES_HALF_WAY -> body.readNBytes(300);
        case CANCELS_HALF_WAY -> {
          body.readNBytes(300);
          cancel.now();
        }
        default -> {
          return check(order, response.status(), text(body.readAllBytes()));
        }
      }
      return "left";
    } catch (IOException cutOff) {
      return "cut";
    } finally {
      drop(body);
    }
  }

  /** Some clients inflate by themselves. */
  private static String text(byte[] body) throws IOException {
    if (body.length == 0 || body[0] != 0x1f) {
      return new String(body, UTF_8);
    }
    try (var inflated = new GZIPInputStream(new ByteArrayInputStream(body))) {
      return new String(inflated.readAllBytes(), UTF_8);
    }
  }

  private static String check(Order order, int status, String body) {
    List<String> marks = MARK.matcher(body).results().map(MatchResult::group).toList();
    String id = order.id();
    boolean whole = order.streamed() ? body.endsWith("data: [DONE]\n\n") : body.endsWith("}}");
    if (status == 200 && whole && marks.equals(List.of(id + "a", id + "b", id + "c"))) {
      return "answered";
    }
    if (status == 200
        && !whole
        && !body.contains("\"error\"")
        && marks.equals(List.of(id + "a").subList(0, Math.min(1, marks.size())))) {
      // Half a document cannot pass for a whole one.
      return body.equals("{") ? "cut" : CUT_UNNOTICED;
    }
    if (body.contains("\"error\"") && marks.equals(List.of(id + "error"))) {
      return "error";
    }
    if (status != 200 && marks.isEmpty() && body.contains("\"breakwater_")) {
      return "refused";
    }
    throw new IllegalStateException("Not its own answer: " + status + " " + body);
  }

  private static void drop(InputStream body) {
    try {
      body.close();
    } catch (IOException broken) {
      // Some clients read the rest on closing, and so meet its fault.
    }
  }

  /** Some clients are cancelled by an interrupt, which must not hit the thread's next call. */
  private static final class Cancel {
    private volatile Runnable action;
    private boolean waiting = true;
    private boolean used;

    void use(Runnable latest) {
      action = latest;
    }

    void now() {
      action.run();
    }

    synchronized void ifWaiting() {
      if (waiting && action != null) {
        used = true;
        now();
      }
    }

    /** Returns whether the call was cancelled. */
    synchronized boolean stopWaiting() {
      waiting = false;
      Thread.interrupted();
      return used;
    }
  }
}
