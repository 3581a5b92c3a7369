package dev.breakwater.it.harness;

import static dev.breakwater.it.harness.Patience.await;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * What one {@link Scenario} has to itself: a primary and a spare mock, each a provider in the
 * settings. So no two tests share a connection, a breaker or a pace.
 */
public final class Scene implements AutoCloseable {
  public static final String MODEL = "main";
  public static final String APP_KEY = "sk-the-apps-own-key";
  public static final String SPARE_KEY = "sk-the-spares-own-key";

  private static final String[] QUICK_RETRIES = {"retry.max-attempts=3", "retry.base-delay=10ms"};

  private static final AtomicInteger NUMBERS = new AtomicInteger();

  private final int number = NUMBERS.incrementAndGet();
  private final String name;
  private final Transport transport;
  private final Supplier<App> app;
  private final MockProvider primary;
  private final MockProvider spare;
  private final AtomicInteger prompts = new AtomicInteger();

  Scene(String name, Transport transport, Supplier<App> app) {
    this.name = name;
    this.transport = transport;
    this.app = app;
    this.primary = MockProvider.start(transport);
    this.spare = MockProvider.start(transport);
  }

  public App app() {
    return app.get();
  }

  public Transport transport() {
    return transport;
  }

  public MockProvider primary() {
    return primary;
  }

  public MockProvider spare() {
    return spare;
  }

  /** The primary's name in the settings. */
  public String primaryName() {
    return "mock" + number;
  }

  public String spareName() {
    return primaryName() + "-spare";
  }

  public Call chat() {
    return inference(Api.CHAT, MODEL, false);
  }

  public Call chat(String model) {
    return inference(Api.CHAT, model, false);
  }

  public Call streamingChat() {
    return inference(Api.CHAT, MODEL, true);
  }

  /** A call to the primary. Its prompt is new, since the agent remembers a spent request. */
  public Call inference(Api api, String model, boolean stream) {
    String prompt = "Question №" + prompts.incrementAndGet();
    Call call = post(api.uri(model, stream), api.requestBody(model, prompt, stream));
    return stream ? call.asStream() : call;
  }

  public Call post(String uri, String json) {
    return Call.post(primary.url() + uri, json).header("authorization", "Bearer " + APP_KEY);
  }

  public Reply answer() {
    return Api.CHAT.answer(MODEL, "Grüße from the mock");
  }

  public Reply stream(String... deltas) {
    return Api.CHAT.stream(MODEL, deltas);
  }

  public Reply unfinishedStream(String... deltas) {
    return Api.CHAT.unfinishedStream(MODEL, deltas);
  }

  public Outcome call(Call call) {
    return app().call(call);
  }

  public App.Running begin(Call call) {
    return app().begin(call);
  }

  /** Waits for the primary's request of this number, counted from 1. */
  public Received awaitRequest(int ordinal) {
    return await("request " + ordinal)
        .until(primary::requests, requests -> requests.size() >= ordinal)
        .get(ordinal - 1);
  }

  public void awaitDisconnect(int requestNumber) {
    await("the client to drop request " + requestNumber)
        .until(awaitRequest(requestNumber)::disconnected);
  }

  List<MockProvider> mocks() {
    return List.of(primary, spare);
  }

  List<String> settings(Scenario scenario) {
    var lines = new ArrayList<String>();
    String[] primaryOnly = {"url=" + primary.url() + "/v1"};
    String[] spareOnly = {"url=" + spare.url() + "/v1", "api-key=" + SPARE_KEY};
    lines.addAll(under("provider." + primaryName(), primaryOnly, QUICK_RETRIES, scenario.value()));
    lines.addAll(
        under(
            "provider." + spareName(),
            spareOnly,
            QUICK_RETRIES,
            scenario.value(),
            scenario.spare()));
    if (scenario.route().length > 0) {
      String[] match = {"match={primary}/*"};
      lines.addAll(under("route." + primaryName(), match, scenario.route()));
    }
    return lines;
  }

  /** Puts settings under a prefix. Of two with one key, the later counts. */
  private List<String> under(String prefix, String[]... layers) {
    Map<String, String> byKey = new LinkedHashMap<>();
    for (String[] layer : layers) {
      for (String setting : layer) {
        String named = setting.replace("{primary}", primaryName()).replace("{spare}", spareName());
        byKey.put(named.substring(0, named.indexOf('=')), prefix + "." + named);
      }
    }
    return List.copyOf(byKey.values());
  }

  @Override
  public void close() {
    mocks().forEach(MockProvider::close);
  }

  @Override
  public String toString() {
    return name + " (" + primaryName() + ")";
  }
}
