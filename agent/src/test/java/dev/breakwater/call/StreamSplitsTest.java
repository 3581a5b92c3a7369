package dev.breakwater.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.config.Settings;
import dev.breakwater.dialect.SampleStreams;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import dev.breakwater.sim.VirtualTime;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** However a stream is split, the app gets exactly the bytes of the attempt that won. */
class StreamSplitsTest {

  private record Seen(ByteArrayOutputStream bytes, boolean failed, int attempts) {}

  @Provide
  Arbitrary<SampleStreams.Sample> wholeStreams() {
    return Arbitraries.of(
        SampleStreams.all().stream()
            .filter(s -> s.failureStatus() == 0 && s.outputs() > 0)
            .toList());
  }

  @Property(tries = 3000, seed = "1")
  void aFirstAttemptThatStopsAnywhereIsHiddenWholeOrFailsTheRead(
      @ForAll("wholeStreams") SampleStreams.Sample sample,
      @ForAll long seed,
      @ForAll boolean pushed,
      @ForAll boolean gzip,
      @ForAll boolean buffered)
      throws IOException {
    SplittableRandom dice = new SplittableRandom(seed);
    byte[] whole = gzip ? SampleStreams.gzip(sample.bytes()) : sample.bytes();
    byte[] first = Arrays.copyOf(whole, dice.nextInt(whole.length + 1));
    Seen seen = play(sample, List.of(first, whole), dice, pushed, gzip, buffered);

    assertThat(seen.attempts).isBetween(1, 2);
    assertThat(seen.bytes.toByteArray()).isEqualTo(seen.attempts == 1 ? first : whole);
    assertThat(seen.failed && (seen.attempts == 2 || buffered)).isFalse();
    if (first.length == whole.length) {
      assertThat(seen).extracting(Seen::attempts, Seen::failed).containsExactly(1, false);
    } else if (first.length < 20) {
      assertThat(seen.attempts).isEqualTo(2);
    } else if (first.length < whole.length / 3 && !gzip) {
      assertThat(seen.attempts == 2 || seen.failed).isTrue();
    }
  }

  private static Seen play(
      SampleStreams.Sample sample,
      List<byte[]> bodies,
      SplittableRandom dice,
      boolean pushed,
      boolean gzip,
      boolean buffered)
      throws IOException {
    VirtualTime time = new VirtualTime();
    Settings settings = Settings.parse("hosts=p\nstream.mode=" + (buffered ? "buffered" : "live"));
    Guard guard = new Guard(settings, time, dice, event -> {});
    String[] target = sample.path().split("\\?", 2);
    Url url = new Url("http", "p", 80, target[0], target.length > 1 ? target[1] : null);
    Headers head =
        Headers.of(
            Map.of(
                "content-type",
                sample.contentType(),
                "content-encoding",
                gzip ? "gzip" : "identity"));
    int[] attempts = {0};
    Transport<String> transport =
        attempt -> {
          List<byte[]> pieces = split(bodies.get(attempts[0]++), dice);
          if (pushed) {
            Relay.of(pieces.stream().map(piece -> List.of(ByteBuffer.wrap(piece))).toList())
                .subscribe(attempt.push(200, head, () -> attempt.answered("")));
          } else {
            List<? extends InputStream> parts =
                pieces.stream().map(ByteArrayInputStream::new).toList();
            attempt.pull(200, head, new SequenceInputStream(Collections.enumeration(parts)));
            attempt.answered("");
          }
        };
    CompletableFuture<Answer<String>> answer = new CompletableFuture<>();
    Request request =
        new Request("POST", url, Headers.of(Map.of()), sample.requestBody().getBytes(UTF_8));
    guard.start(request, guard.bufferFor(url, 0), transport, answer::complete);
    time.advance(1);

    Answer.Response<String> response = (Answer.Response<String>) answer.getNow(null);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    boolean failed = pushed ? drain(response.publisher(), bytes) : drain(response.stream(), bytes);
    assertThat(guard.bufferedBytes()).isZero();
    assertThat(guard.targets().all()).allMatch(each -> each.gate().inFlight() == 0);
    return new Seen(bytes, failed, attempts[0]);
  }

  private static List<byte[]> split(byte[] bytes, SplittableRandom dice) {
    int longest = 1 << dice.nextInt(12);
    List<byte[]> pieces = new ArrayList<>();
    for (int from = 0, to; from < bytes.length; from = to) {
      to = Math.min(bytes.length, from + 1 + dice.nextInt(longest));
      pieces.add(Arrays.copyOfRange(bytes, from, to));
    }
    return pieces;
  }

  /** Returns whether the read failed. */
  private static boolean drain(InputStream body, ByteArrayOutputStream into) {
    try (body) {
      body.transferTo(into);
      return false;
    } catch (IOException cut) {
      return true;
    }
  }

  private static boolean drain(Flow.Publisher<List<ByteBuffer>> body, ByteArrayOutputStream into) {
    CompletableFuture<Boolean> failed = new CompletableFuture<>();
    body.subscribe(
        new Flow.Subscriber<>() {
          private Flow.Subscription subscription;

          @Override
          public void onSubscribe(Flow.Subscription given) {
            subscription = given;
            given.request(1);
          }

          @Override
          public void onNext(List<ByteBuffer> buffers) {
            for (ByteBuffer buffer : buffers) {
              while (buffer.hasRemaining()) {
                into.write(buffer.get());
              }
            }
            subscription.request(1);
          }

          @Override
          public void onError(Throwable cut) {
            failed.complete(true);
          }

          @Override
          public void onComplete() {
            failed.complete(false);
          }
        });
    assertThat(failed).isDone();
    return failed.join();
  }
}
