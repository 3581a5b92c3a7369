package dev.breakwater.it.cost;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.clients.Clients;
import dev.breakwater.it.cost.app.Loaded;
import dev.breakwater.it.cost.app.Samples;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Patience;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What an operator waits for: a scrape, {@code check} and {@code attach}. */
final class Operations {
  private static final String ROUTE =
      """
      provider.p#.url=https://p#.example/v1
      provider.p#.retry.max-attempts=3
      model.m#.id=p#/main
      model.m#.price.output=2.5
      route.r#.match=p#/*
      route.r#.targets=p#/*, p0/main
      """;

  private Operations() {}

  static void measure(Page page) throws Exception {
    var table = new Growth();
    table.add("A scrape of `/metrics`: 100 and 1,000 targets", scrape(100), scrape(1000));
    table.add("`check`: 100 and 1,000 routes, each with a provider", check(100), check(1000));
    table.add("`attach`: 1,500 and 15,000 more classes loaded", attach(1500), attach(15_000));
    page.put("operations", table);
  }

  private static double scrape(int targets) throws Exception {
    int port = Forks.freePort();
    try (MockProvider mock = MockProvider.start().withoutRecording();
        App app =
            App.start(
                Clients.URL_CONNECTION,
                Forks.jvm("scrape").settings("hosts=" + mock.authority(), "admin.port=" + port))) {
      app.bulk(Samples.post(mock.url(), Api.CHAT.requestBody("m{n}", "Hi", false)), targets, 1);
      URL metrics = URI.create("http://127.0.0.1:" + port + "/metrics").toURL();
      Callable<byte[]> scrape =
          () -> {
            try (InputStream body = metrics.openStream()) {
              return body.readAllBytes();
            }
          };
      Patience.await("the admin port").ignoreExceptions().until(scrape, body -> body.length > 0);
      return medianTime(41, scrape);
    }
  }

  private static double check(int routes) throws Exception {
    Path file = Path.of("target", "routes.properties").toAbsolutePath();
    Files.write(
        file, IntStream.range(0, routes).mapToObj(n -> ROUTE.replace("#", "" + n)).toList());
    return medianTime(3, () -> command("check", file.toString()));
  }

  private static double attach(int classes) throws Exception {
    var times = LongStream.builder();
    for (int i = 0; i < 3; i++) {
      Jvm jvm = Forks.jvm("attach").withoutAgent().classPath(Forks.OWN_CLASSES);
      try (Fork app = jvm.start(Loaded.class.getName(), String.valueOf(classes))) {
        Patience.await("the classes to load").until(() -> app.stdout().startsWith(classes + "\n"));
        times.add(
            (long) medianTime(1, () -> command("attach", String.valueOf(app.process().pid()))));
      }
    }
    return Samples.median(times.build());
  }

  private static Object command(String name, String argument) {
    return Forks.output(
        Forks.jvm(name).withoutAgent(), "-jar", Jvm.AGENT.toString(), name, argument);
  }

  private static double medianTime(int runs, Callable<?> job) throws Exception {
    var times = LongStream.builder();
    for (int i = 0; i < runs; i++) {
      long start = System.nanoTime();
      job.call();
      times.add(System.nanoTime() - start);
    }
    return Samples.median(times.build());
  }
}
