package dev.breakwater.apps.hosts;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;

/** As a program, it makes one call and prints the summary. */
public record JdkChat(HttpClient client) implements Chat {
  public JdkChat() {
    this(HttpClient.newHttpClient());
  }

  public static void main(String[] args) throws Exception {
    System.out.println(new JdkChat().call());
  }

  @Override
  public String call() throws IOException, InterruptedException {
    return summary(client.send(request(), BodyHandlers.ofString()));
  }

  public String callAsync() throws IOException {
    return summary(client.sendAsync(request(), BodyHandlers.ofString()).join());
  }

  private static HttpRequest request() {
    return HttpRequest.newBuilder(URI.create(URL))
        .version(HttpClient.Version.HTTP_1_1)
        .header("content-type", JSON)
        .POST(HttpRequest.BodyPublishers.ofString(Chat.body()))
        .build();
  }

  private static String summary(HttpResponse<String> response) throws IOException {
    return Chat.summary(
        response.statusCode(),
        name -> response.headers().firstValue(name).orElse(null),
        response.body());
  }
}
