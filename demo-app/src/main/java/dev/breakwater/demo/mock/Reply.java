package dev.breakwater.demo.mock;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * What the mock does about one request: a list of steps, played in order. A reply is immutable, so
 * one can serve any number of requests and be the start of others.
 */
public final class Reply {
  sealed interface Step {}

  record Pause(Duration length) implements Step {}

  record Gate(CompletionStage<?> opened) implements Step {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed after copying.
  record Piece(byte[] bytes) implements Step {}

  record Repeat(Piece piece, Duration interval) implements Step {}

  enum Signal implements Step {
    HEAD,
    END_AND_CLOSE,
    RESET,
    DROP
  }

  private final int status;
  private final Map<String, String> headers;
  private final List<Step> steps;

  private Reply(int status, Map<String, String> headers, List<Step> steps) {
    this.status = status;
    this.headers = headers;
    this.steps = steps;
  }

  /** A response whose body, of unknown length, is the pieces that are added to it. */
  public static Reply status(int status) {
    return new Reply(status, Map.of(), List.of(Signal.HEAD));
  }

  public static Reply json(int status, String json) {
    return status(status).header("content-type", "application/json").body(json);
  }

  /** Resets the connection (on HTTP/2, the stream) without sending a byte. */
  public static Reply reset() {
    return new Reply(0, Map.of(), List.of(Signal.RESET));
  }

  /** Reads the request and never answers. */
  public static Reply hang() {
    return new Reply(0, Map.of(), List.of()).thenHang();
  }

  public Reply header(String name, String value) {
    var changed = new LinkedHashMap<>(headers);
    changed.put(name.toLowerCase(Locale.ROOT), value);
    return new Reply(status, changed, steps);
  }

  /** The whole body, with its length declared. */
  public Reply body(String text) {
    return header("content-length", String.valueOf(text.getBytes(UTF_8).length)).piece(text);
  }

  /** Compresses the body, flushing after each piece. */
  public Reply gzip() {
    var changed = new LinkedHashMap<>(headers);
    changed.remove("content-length");
    changed.put("content-encoding", "gzip");
    return new Reply(status, changed, steps);
  }

  /** Waits before doing anything else. */
  public Reply after(Duration delay) {
    return with(0, new Pause(delay));
  }

  /** Does nothing until the gate completes. */
  public Reply after(CompletionStage<?> gate) {
    return with(0, new Gate(gate));
  }

  public Reply piece(String text) {
    return piece(text.getBytes(UTF_8));
  }

  public Reply piece(byte[] bytes) {
    return then(new Piece(bytes.clone()));
  }

  public Reply pause(Duration length) {
    return then(new Pause(length));
  }

  /** Holds back what follows until the gate completes. */
  public Reply gate(CompletionStage<?> gate) {
    return then(new Gate(gate));
  }

  /** Sends the piece for ever, and never faster than the client reads. */
  public Reply thenRepeat(String piece, Duration interval) {
    return then(new Repeat(new Piece(piece.getBytes(UTF_8)), interval));
  }

  /** Goes silent with the body unfinished. */
  public Reply thenHang() {
    return gate(new CompletableFuture<Void>());
  }

  /** Resets the connection (on HTTP/2, the stream) with the body unfinished. */
  public Reply thenReset() {
    return then(Signal.RESET);
  }

  /** Closes the connection in good order, but with the body unfinished. */
  public Reply thenDrop() {
    return then(Signal.DROP);
  }

  /** Finishes the body, then closes the connection without having said that it would. */
  public Reply thenClose() {
    return then(Signal.END_AND_CLOSE);
  }

  /** The text of all pieces together, which is what a client should end up with. */
  public String text() {
    var text = new StringBuilder();
    for (Step step : steps) {
      if (step instanceof Piece piece) {
        text.append(new String(piece.bytes(), UTF_8));
      }
    }
    return text.toString();
  }

  public int statusCode() {
    return status;
  }

  Map<String, String> headers() {
    return headers;
  }

  List<Step> steps() {
    return steps;
  }

  private Reply then(Step step) {
    return with(steps.size(), step);
  }

  private Reply with(int index, Step step) {
    var changed = new ArrayList<>(steps);
    changed.add(index, step);
    return new Reply(status, headers, changed);
  }
}
