package dev.breakwater.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.config.Settings;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import dev.breakwater.policy.BreakerState;
import dev.breakwater.sim.VirtualTime;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/**
 * The app is no worse off for a bug in the agent, for observe mode, or for a scarce client slot.
 */
class NoHarmTest {
  private static final Url URL = new Url("http", "p", 80, "/v1/chat/completions", null);
  private static final String CUT = "data: {\"choices\":[{\"delta\":{\"content\":\"Hi\"}}]}\n\n";

  private static final String WHOLE = CUT + "data: [DONE]\n\n";
  private static final String ROUTE = "provider.a.url=http://p/v1\nroute.r.match=a/*\n";

  private final VirtualTime time = new VirtualTime();
  private final List<Event> events = new ArrayList<>();

  @Test
  void aBugBeforeSendingLetsTheCallThrough() {
    Transport<Integer> broken =
        new Answering(200, CUT) {
          @Override
          public long timeout() {
            throw new IllegalStateException();
          }
        };
    assertThat(call(guard(""), "m", broken).getNow(null)).isInstanceOf(Answer.Unguarded.class);
    assertThat(events).hasAtLeastOneElementOfType(Event.Fault.class);
  }

  @Test
  void aBugAfterSendingLeavesTheProvidersAnswer() throws IOException {
    RandomGenerator brokenDice =
        () -> {
          throw new IllegalStateException();
        };
    Guard guard = guard("", brokenDice, events::add);
    assertThat(textOf(call(guard, "m", new Answering(503, "down")))).isEqualTo("down");
    assertThat(events).hasAtLeastOneElementOfType(Event.Fault.class);
    assertThat(guard.bufferedBytes()).isZero();
  }

  @Test
  void aListenersBugCostsNeitherTheCallNorItsPermit() throws IOException {
    Guard guard =
        guard(
            "",
            new SplittableRandom(1),
            event -> {
              throw new IllegalStateException();
            });
    assertThat(textOf(call(guard, "m", new Answering(200, WHOLE)))).isEqualTo(WHOLE);
    assertThat(guard.targets().all()).singleElement().matches(t -> t.gate().inFlight() == 0);
  }

  @Test
  void observeModeLetsACutStreamEndAsItWouldWithNoAgent() throws IOException {
    assertThat(textOf(call(guard("mode=observe"), "m", new Answering(200, CUT)))).isEqualTo(CUT);
    assertThat(events)
        .anyMatch(
            e -> e instanceof Event.AttemptEnded ended && Setback.CUT.equals(ended.setback()));
  }

  @Test
  void aCallThatHoldsUpOthersWaitsOutAnOutageOnlyWhileItsWholeOriginIsSilent() throws IOException {
    Guard guard = guard("breaker.failure-threshold=1\nbreaker.open-duration=5s");
    Transport<Integer> inAScarceSlot =
        new Answering(503, "down") {
          @Override
          public boolean holdsUpOtherCalls() {
            return true;
          }

          @Override
          public boolean mustPollForCancel() {
            return true;
          }
        };
    CompletableFuture<Answer<Integer>> held = call(guard, "ill", inAScarceSlot);
    time.advance(1);
    assertThat(held).isNotDone();
    assertThat(guard.targets().all()).allMatch(t -> t.gate().state() == BreakerState.OPEN);

    assertThat(call(guard, "well", new Answering(200, CUT))).isDone();
    time.advance(0.02);
    assertThat(textOf(held)).isEqualTo("down");
  }

  @Test
  void aFallbackThatTheClientCannotUseCostsThePrimaryNoRetry() throws IOException {
    Guard guard = guard(ROUTE + "provider.b.url=http://b/v1\nroute.r.targets=a/*, b/*");
    int[] statuses = {503, 200};
    int[] sent = {0};
    CompletableFuture<Answer<Integer>> answer =
        call(
            guard,
            "m",
            attempt -> {
              if (attempt.isForeign()) {
                throw new IllegalArgumentException("cleartext is not permitted");
              }
              new Answering(statuses[sent[0]++], WHOLE).send(attempt);
            });
    time.advance(1);
    assertThat(textOf(answer)).isEqualTo(WHOLE);
    assertThat(sent[0]).isEqualTo(2);
  }

  @Test
  void aPooledConnectionThatBreaksBeforeSendingCostsTheBreakerNothing() throws IOException {
    Guard guard = guard("breaker.failure-threshold=1\nbreaker.hold=0s");
    assertThat(textOf(call(guard, "m", new Answering(200, WHOLE)))).isEqualTo(WHOLE);
    Transport<Integer> staleOnce =
        new Answering(200, WHOLE) {
          private boolean replaced;

          @Override
          public void send(Attempt<Integer> attempt) {
            if (replaced) {
              super.send(attempt);
            } else {
              replaced = true;
              attempt.failed(new IOException("Connection is closed"));
            }
          }

          @Override
          public Mishap classify(Throwable failure) {
            return Mishap.NOT_SENT;
          }
        };
    assertThat(textOf(call(guard, "m", staleOnce))).isEqualTo(WHOLE);
  }

  @Test
  void theAppsOwnKeyIsNoSpareForItself() {
    Guard guard = guard(ROUTE + "provider.a.api-key=the-key\nroute.r.targets=a/*");
    assertThat(call(guard, "m", new Answering(402, "{}"))).isDone();
    assertThat(events).filteredOn(Event.AttemptEnded.class::isInstance).hasSize(1);
  }

  @Test
  void theIdleTimeoutStillAppliesAfterALongPauseInReading() {
    Guard guard = guard("timeout.stream-idle=1s");
    Headers headers = Headers.of(Map.of("content-type", "text/event-stream"));
    CompletableFuture<Answer<Integer>> answer =
        call(
            guard,
            "m",
            attempt -> {
              Relay<List<ByteBuffer>> stalling = new Relay<>();
              stalling.putFirst(List.of(List.of(ByteBuffer.wrap(CUT.getBytes(UTF_8)))));
              stalling.subscribe(attempt.push(200, headers, () -> attempt.answered(200)));
            });
    time.advance(11);
    assertThat(guard.targets().all()).allMatch(t -> t.gate().inFlight() == 0);

    BodySubscriber<byte[]> reader = BodySubscribers.ofByteArray();
    ((Answer.Real<Integer>) answer.getNow(null)).publisher().subscribe(reader);
    time.advance(1.1);
    assertThat(reader.getBody().toCompletableFuture()).isCompletedExceptionally();
  }

  private Guard guard(String settings) {
    return guard(settings, new SplittableRandom(1), events::add);
  }

  private Guard guard(String settings, RandomGenerator dice, Consumer<Event> listener) {
    return new Guard(Settings.parse("hosts=p\n" + settings), time, dice, listener);
  }

  private static CompletableFuture<Answer<Integer>> call(
      Guard guard, String model, Transport<Integer> transport) {
    byte[] body = ("{\"model\":\"" + model + "\",\"stream\":true}").getBytes(UTF_8);
    Request request =
        new Request("POST", URL, Headers.of(Map.of("authorization", "Bearer the-key")), body);
    CompletableFuture<Answer<Integer>> answer = new CompletableFuture<>();
    guard.start(request, guard.bufferFor(URL, 0), transport, answer::complete);
    return answer;
  }

  private static String textOf(CompletableFuture<Answer<Integer>> answer) throws IOException {
    return new String(((Answer.Real<Integer>) answer.getNow(null)).stream().readAllBytes(), UTF_8);
  }

  private static class Answering implements Transport<Integer> {
    private final int status;
    private final String body;

    Answering(int status, String body) {
      this.status = status;
      this.body = body;
    }

    @Override
    public void send(Attempt<Integer> attempt) {
      Headers headers = Headers.of(Map.of("content-type", "text/event-stream"));
      attempt.pull(status, headers, new ByteArrayInputStream(body.getBytes(UTF_8)));
      attempt.answered(status);
    }
  }
}
