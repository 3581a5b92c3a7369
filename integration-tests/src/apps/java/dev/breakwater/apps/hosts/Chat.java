package dev.breakwater.apps.hosts;

import java.io.IOException;
import java.util.function.UnaryOperator;

/** One chat call through some client, to the URL in the system property {@code chat.url}. */
public interface Chat {
  String URL = System.getProperty("chat.url");
  String JSON = "application/json";

  /** Makes the call, and returns its {@link #summary}. */
  String call() throws Exception;

  /** Each is new, or the agent would take it for a repeat of a call that has failed. */
  static String body() {
    return "{\"model\":\"main\",\"messages\":[],\"seed\":" + System.nanoTime() + "}";
  }

  static String summary(int status, UnaryOperator<String> header, String body) throws IOException {
    if (status == 200 && !body.contains("Fine")) {
      throw new IOException("Not the answer: " + body);
    }
    String outcome = header.apply("x-breakwater-outcome");
    return status
        + (outcome == null
            ? ""
            : " " + outcome + " after " + header.apply("x-breakwater-attempts"));
  }
}
