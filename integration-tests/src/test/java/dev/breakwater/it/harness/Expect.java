package dev.breakwater.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.puppet.Outcome;
import java.io.IOException;
import org.assertj.core.api.AbstractAssert;

/** Assertions on what the app saw of a call. */
public final class Expect extends AbstractAssert<Expect, Outcome> {
  private Expect(Outcome outcome) {
    super(outcome, Expect.class);
    as("%.2000s", outcome);
  }

  public static Expect expect(Outcome outcome) {
    return new Expect(outcome);
  }

  public Expect status(int status) {
    assertThat(actual.summary()).as(info.description()).isEqualTo(String.valueOf(status));
    return this;
  }

  /** The app got this reply's status and exactly its bytes. */
  public Expect is(Reply reply) {
    return status(reply.statusCode()).body(reply.text());
  }

  public Expect body(String text) {
    assertThat(actual.body()).as(info.description()).isEqualTo(text);
    return this;
  }

  public Expect header(String name, String value) {
    assertThat(actual.headers()).as(info.description()).containsEntry(name, value);
    return this;
  }

  public Expect outcome(String outcome) {
    return header("x-breakwater-outcome", outcome);
  }

  public Expect outcome(String outcome, int attempts) {
    return outcome(outcome).header("x-breakwater-attempts", String.valueOf(attempts));
  }

  /** The agent left no mark on the response. */
  public Expect untouched() {
    assertThat(actual.headers().keySet())
        .as(info.description())
        .noneMatch(name -> name.startsWith("x-breakwater") || name.equals("x-should-retry"));
    return this;
  }

  /** The agent answered by itself, in a way that SDKs understand and do not repeat. */
  public Expect refused(int status, String outcome) {
    status(status).outcome(outcome).header("x-should-retry", "false");
    assertThat(actual.headers().get("content-type")).startsWith("application/json");
    assertThat(actual.headers().get("retry-after")).matches("\\d+");
    assertThat(actual.body()).contains("\"error\"", "breakwater_" + outcome.replace('-', '_'));
    return this;
  }

  public Expect failedWithIoError() {
    return failedWith(IOException.class);
  }

  /** The call or a read threw one of these. */
  @SafeVarargs
  public final Expect failedWith(Class<? extends Throwable>... types) {
    boolean matches = false;
    for (Class<? extends Throwable> type : types) {
      matches |= actual.failure() != null && actual.failure().is(type);
    }
    assertThat(matches).as("the expected kind of failure in %s", descriptionText()).isTrue();
    return this;
  }
}
