package dev.breakwater.micro;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Attempt;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.call.Transport;
import dev.breakwater.config.Settings;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import dev.breakwater.it.cost.app.Samples;
import dev.breakwater.log.Log;
import dev.breakwater.observe.Ledger;
import dev.breakwater.threads.SystemScheduler;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;

/** The agent's core as it is wired in production, with a provider that answers from memory. */
final class InMemory implements Transport<Object> {
  static final Headers REQUEST_HEADERS =
      Headers.of(
          Map.of(
              "authorization", Samples.KEY,
              "content-type", "application/json",
              "accept", "application/json",
              "user-agent", "benchmark"));

  private final Guard guard =
      new Guard(
          Settings.parse(""), new SystemScheduler(Log::fault), new Random(1), new Ledger(() -> {}));
  private final Url url;
  private final Headers answerHeaders;
  private final byte[] answer;
  private final byte[] buffer = new byte[8192];

  InMemory(String path, String contentType, byte[] answer) {
    this.url = url(path);
    this.answer = answer;
    this.answerHeaders =
        Headers.of(Map.of("content-type", contentType, "content-length", "" + answer.length));
  }

  static Url url(String path) {
    return new Url("https", "api.openai.com", 443, path, null);
  }

  /** Captures the body, runs the call and reads the answer, as a blocking adapter does. */
  int call(byte[] body) throws IOException, InterruptedException {
    HeldBytes held = guard.bufferFor(url, body.length);
    held.append(ByteBuffer.wrap(body));
    var request = new Request("POST", url, REQUEST_HEADERS, held.toArray());
    int total = 0;
    try (InputStream in = ((Answer.Real<Object>) guard.await(request, held, this)).stream()) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        total += count;
      }
    }
    return total;
  }

  @Override
  public void send(Attempt<Object> attempt) {
    attempt.pull(200, answerHeaders, new ByteArrayInputStream(answer));
    attempt.answered(this);
  }
}
