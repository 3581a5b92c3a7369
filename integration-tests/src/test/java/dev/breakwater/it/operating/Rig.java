package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Patience.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Ports;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** An app with a JVM to itself, two mock providers named primary and spare, and an admin port. */
final class Rig implements AutoCloseable {
  static final String AGENT_BEAN = "breakwater:type=Agent";
  static final String SPARE_KEY = "sk-spare-0123456789";
  static final String[] ROUTE = {
    "route.r.match=primary/*", "route.r.targets=primary/*, spare/backup"
  };

  /** Two failures open the breaker, and it stays open. */
  static final String[] TRIPS = {
    "breaker.failure-threshold=2", "breaker.hold=0s", "breaker.open-duration=1h"
  };

  /** Models whose names mean something in HTML, JSON, a log, a metric's label or a bean's name. */
  static final List<String> AWKWARD_MODELS =
      List.of(
          "<script>document.title='run'</script>",
          "<img src=x onerror=\"document.title='run'\">",
          "a\"b,c=d:e*?\\",
          "two\r\n[breakwater] ERROR lines\u001b[2J",
          "模型");

  private static final HttpClient HTTP = HttpClient.newHttpClient();

  final MockProvider primary = MockProvider.start();
  final MockProvider spare = MockProvider.start();
  final int adminPort = Ports.free();
  final Jvm jvm;

  private final List<String> settings = new ArrayList<>();
  private final AtomicInteger prompts = new AtomicInteger();
  private App app;

  Rig(String name) {
    jvm = new Jvm(name);
    with(
        "provider.primary.url=" + primary.url() + "/v1",
        "provider.spare.url=" + spare.url() + "/v1",
        "retry.base-delay=1ms");
  }

  static String breaker(String provider, String model) {
    return "breakwater:type=Breaker,provider=" + provider + ",model=" + model;
  }

  Rig with(String... lines) {
    settings.addAll(List.of(lines));
    return this;
  }

  Rig withAdminPort() {
    return with("admin.port=" + adminPort);
  }

  Rig start() {
    return start(Clients.JDK_BLOCKING);
  }

  Rig start(Client client) {
    app = App.start(client, jvm.settings(settings.toArray(String[]::new)));
    return this;
  }

  App app() {
    return app;
  }

  /** The settings so far, and these lines. */
  List<String> settingsAnd(String... lines) {
    return Stream.concat(settings.stream(), Stream.of(lines)).toList();
  }

  void rewriteSettings(String... extraLines) throws IOException {
    Files.write(app.fork().settingsFile(), settingsAnd(extraLines));
  }

  Call request(String model) {
    return request(primary, model);
  }

  Call request(MockProvider mock, String model) {
    String prompt = "Question {n} " + prompts.incrementAndGet();
    return Call.post(mock.url() + CHAT.uri(model, false), CHAT.requestBody(model, prompt, false));
  }

  Outcome chat() {
    return chat("main");
  }

  Outcome chat(String model) {
    return app.call(request(model));
  }

  String log() {
    return app.fork().stderr();
  }

  void awaitLog(String text) {
    await("the log to say: " + text).until(this::log, log -> log.contains(text));
  }

  /** Reads an attribute, once its bean is there. */
  Object attribute(String bean, String name) {
    return await(bean).ignoreExceptions().until(() -> app.attribute(bean, name), value -> true);
  }

  Object invoke(String bean, String operation) {
    attribute(bean, "Calls");
    return app.invoke(bean, operation);
  }

  String adminUrl() {
    return "http://127.0.0.1:" + adminPort;
  }

  /** Asks the admin port, once it is open. */
  HttpResponse<String> send(String method, String path) {
    var request =
        HttpRequest.newBuilder(URI.create(adminUrl() + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build();
    return await("the admin port")
        .ignoreExceptions()
        .until(() -> HTTP.send(request, HttpResponse.BodyHandlers.ofString()), response -> true);
  }

  String get(String path) {
    return send("GET", path).body();
  }

  JsonNode json(String path) {
    return parse(get(path));
  }

  static JsonNode parse(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try (primary;
        spare) {
      if (app != null) {
        app.close();
      }
    }
  }
}
