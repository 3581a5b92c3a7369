package dev.breakwater.it.cost.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/**
 * Does nothing, or makes one call. Then prints the time of day in milliseconds, and Linux's account
 * of the process. It uses no lambda, so that an agent pays for whatever it is the first to need.
 */
public final class Starter {
  private Starter() {}

  /** Takes the URL to call, if any. */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length > 0) {
      call(args[0]);
    }
    System.out.println(System.currentTimeMillis());
    try (var status = new FileInputStream("/proc/self/status")) {
      System.out.println(new String(status.readAllBytes(), UTF_8));
    }
  }

  private static void call(String url) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .header("content-type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString("{\"model\":\"main\",\"messages\":[]}"))
            .build();
    var response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException(response.toString());
    }
  }
}
