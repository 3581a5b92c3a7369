package dev.breakwater.it.fleet;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Patience.await;
import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.management.openmbean.CompositeData;

/** Several JVMs with the same settings, and the one mock provider that they all call. */
final class Pods implements AutoCloseable {
  static final String KEY = "sk-fleet-0123456789abcdef";
  static final String PROMPT = "A confidential question";
  private static final String POD_HEADER = "x-pod";

  final MockProvider provider = MockProvider.start();

  private final List<App> apps = new ArrayList<>();
  private final AtomicInteger prompts = new AtomicInteger();
  private final ExecutorService callers = Executors.newCachedThreadPool();

  /** Starts more JVMs, and has each make one call. */
  Pods add(int count, String... settings) {
    return add(count, jvm -> jvm.settings(settings));
  }

  Pods add(int count, UnaryOperator<Jvm> setUp) {
    for (int i = 0; i < count; i++) {
      var jvm = new Jvm("FleetIT").settings("provider.mock.url=" + provider.url() + "/v1");
      apps.add(App.start(Clients.JDK_ASYNC, setUp.apply(jvm)));
      assertThat(call(apps.size() - 1, "warm-up").status()).isEqualTo(200);
    }
    return this;
  }

  static int senderOf(Received request) {
    return Integer.parseInt(request.headers().get(POD_HEADER));
  }

  App app(int pod) {
    return apps.get(pod);
  }

  Call request(int pod, String model) {
    String body = CHAT.requestBody(model, PROMPT + " " + prompts.incrementAndGet(), false);
    return Call.post(provider.url() + CHAT.uri(model, false), body)
        .header("authorization", "Bearer " + KEY)
        .header(POD_HEADER, "" + pod);
  }

  Outcome call(int pod, String model) {
    return app(pod).call(request(pod, model));
  }

  /** Has every JVM call this model, and waits until each shows its breaker. */
  void introduce(String model) {
    IntStream.range(0, apps.size()).forEach(pod -> call(pod, model));
    await("the breakers").ignoreExceptions().until(() -> !states(model).isEmpty());
  }

  /** Calls that arrive evenly, whatever happens to earlier ones, at each JVM in turn. */
  Load load(String model, int perSecond, int seconds) {
    return load(model, perSecond, seconds, number -> number % apps.size());
  }

  Load load(String model, int perSecond, int seconds, IntUnaryOperator podOfCall) {
    List<CompletableFuture<App.Running>> calls = new ArrayList<>();
    for (int number = 0; number < perSecond * seconds; number++) {
      int pod = podOfCall.applyAsInt(number);
      Executor whenDue = delayedExecutor(number * 1_000_000_000L / perSecond, NANOSECONDS, callers);
      calls.add(CompletableFuture.supplyAsync(() -> app(pod).begin(request(pod, model)), whenDue));
    }
    return () -> calls.stream().map(call -> call.join().readAll()).toList();
  }

  interface Load {
    /** Waits for the end of every call. */
    List<Outcome> outcomes();
  }

  static String breaker(String model) {
    return "breakwater:type=Breaker,provider=mock,model=" + model;
  }

  List<Object> states(String model) {
    return apps.stream().map(app -> app.attribute(breaker(model), "State")).toList();
  }

  /** One item of a JVM's fleet state in JMX. */
  Object fleet(int pod, String item) {
    return ((CompositeData) app(pod).attribute("breakwater:type=Agent", "Fleet")).get(item);
  }

  void awaitFleet(int pod, String item, Object value) {
    await(item + " of JVM " + pod)
        .ignoreExceptions()
        .untilAsserted(() -> assertThat(fleet(pod, item)).isEqualTo(value));
  }

  void awaitAll(String item, Object value) {
    IntStream.range(0, apps.size()).forEach(pod -> awaitFleet(pod, item, value));
  }

  Pods awaitJoined() {
    awaitAll("jvms", apps.size());
    return this;
  }

  @Override
  public void close() {
    callers.shutdownNow();
    try (provider) {
      assertAll(
          apps.stream()
              .map(
                  app ->
                      () -> {
                        app.close();
                        assertThat(app.fork().stderr()).doesNotContain("internal fault");
                      }));
    }
  }
}
