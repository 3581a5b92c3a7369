package dev.breakwater.apps.operating;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

final class OneCall {
  private OneCall() {}

  static void chat(HttpClient client, String url) throws Exception {
    var body = HttpRequest.BodyPublishers.ofString("{\"model\":\"main\",\"messages\":[]}");
    var request =
        HttpRequest.newBuilder(URI.create(url))
            .header("content-type", "application/json")
            .POST(body);
    client.send(request.build(), HttpResponse.BodyHandlers.discarding());
  }
}
