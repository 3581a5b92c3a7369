package dev.breakwater.apps;

import java.io.IOException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.HttpResponse;

/** Prints the status of two calls, with only what HttpClient 5.1 has. */
public final class OldApache5App {
  private OldApache5App() {}

  public static void main(String[] arguments) throws IOException {
    try (var client = HttpClients.createDefault()) {
      for (int i = 0; i < 2; i++) {
        int status = client.execute(new HttpGet(arguments[0]), HttpResponse::getCode);
        System.out.println(status);
      }
    }
  }
}
