package dev.breakwater.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.call.Answer;
import dev.breakwater.call.Attempt;
import dev.breakwater.call.Event;
import dev.breakwater.call.Guard;
import dev.breakwater.call.HeldBytes;
import dev.breakwater.config.Settings;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import dev.breakwater.policy.Scheduler;
import dev.breakwater.route.Target;
import dev.breakwater.sim.Weather.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/** An app, a provider and the agent's real call and policy classes, on a virtual clock. */
public final class Simulation {
  private static final Url URL = new Url("http", "primary", 80, "/v1/chat/completions", null);

  /** Threads and networks delay and reorder requests by about this much. */
  private static final double JITTER = 0.002;

  private final VirtualTime time;
  private final long origin;
  private final List<Results.Call> calls = new ArrayList<>();
  private final List<Results.Sent> requests = new ArrayList<>();
  private final List<Event.BreakerChanged> changes = new ArrayList<>();
  private final Contender contender;
  private final Weather weather;
  private final RandomGenerator dice;
  private final Guard guard;
  private ToDoubleFunction<RandomGenerator> latency = unused -> 0.1;
  private int started;

  public Simulation(Contender contender, long seed, Weather weather, String settings) {
    this(contender, seed, weather, settings, new VirtualTime());
  }

  /** One of several on the same clock. */
  public Simulation(
      Contender contender, long seed, Weather weather, String settings, VirtualTime time) {
    this.time = time;
    this.origin = time.now();
    this.contender = contender;
    this.weather = weather;
    this.dice = new SplittableRandom(seed);
    Settings parsed = Settings.parse("hosts=primary\n" + settings);
    this.guard = new Guard(parsed, time, new SplittableRandom(~seed), this::hear);
  }

  public static Simulation ofAgent(long seed, Weather weather) {
    return new Simulation(Contender.AGENT, seed, weather, "");
  }

  /** Successes take between these two times. */
  public Simulation answersIn(double least, double most) {
    latency = random -> least + random.nextDouble() * (most - least);
    return this;
  }

  /** Calls that arrive evenly, whatever happens to earlier ones. */
  public Simulation load(double perSecond, double from, double to) {
    return load(perSecond, from, to, number -> Prompt.PLAIN);
  }

  public Simulation load(double perSecond, double from, double to, IntFunction<Prompt> prompts) {
    for (int i = 0; from + i / perSecond < to; i++) {
      Prompt prompt = prompts.apply(i);
      time.after(from + i / perSecond, () -> call(prompt, () -> {}));
    }
    return this;
  }

  public Simulation burst(int size, double at, Prompt prompt) {
    for (int i = 0; i < size; i++) {
      time.after(at, () -> call(prompt, () -> {}));
    }
    return this;
  }

  /** One caller that makes its next call as soon as the last is over. */
  public Simulation oneAtATime(Prompt prompt, double until) {
    time.after(0.001, () -> call(prompt, () -> oneAtATimeFromNow(prompt, until)));
    return this;
  }

  /** Runs to the end, and checks that every call ended once and left nothing behind. */
  public Results run() {
    time.runOut();
    assertThat(calls).hasSize(started);
    assertThat(guard.bufferedBytes()).isZero();
    for (Target target : guard.targets().all()) {
      assertThat(target.gate().inFlight()).isZero();
      assertThat(target.waiting().get()).isZero();
    }
    return new Results(calls, requests);
  }

  public Guard guard() {
    return guard;
  }

  public List<Event.BreakerChanged> breakerChanges() {
    return changes;
  }

  private void oneAtATimeFromNow(Prompt prompt, double until) {
    if (seconds() < until) {
      oneAtATime(prompt, until);
    }
  }

  private void hear(Event event) {
    if (event instanceof Event.Fault fault) {
      throw new AssertionError(fault.cause());
    } else if (event instanceof Event.BreakerChanged change) {
      changes.add(change);
    }
  }

  private void call(Prompt prompt, Runnable then) {
    double start = seconds();
    String text = started++ + " " + "word".repeat(prompt.tokens());
    String json =
        "{\"model\":\"" + prompt.model() + "\",\"messages\":[{\"content\":\"" + text + "\"}]}";
    tryAsSdk(
        prompt,
        json.getBytes(UTF_8),
        0,
        reply -> {
          String outcome = reply.headers().getOrDefault("x-breakwater-outcome", "");
          calls.add(new Results.Call(prompt, start, seconds(), reply.status(), outcome));
          then.run();
        });
  }

  /** openai-java tries three times, from half a second less up to a quarter, or as hinted. */
  private void tryAsSdk(Prompt prompt, byte[] body, int retries, Consumer<Reply> done) {
    Map<String, String> headers =
        contender.sdkRetries ? Map.of("x-stainless-retry-count", "" + retries) : Map.of();
    Consumer<Reply> judge =
        reply -> {
          if (!contender.sdkRetries
              || retries == 2
              || reply.status() == 200
              || "false".equals(reply.headers().get("x-should-retry"))) {
            done.accept(reply);
            return;
          }
          String hint = reply.headers().get("retry-after");
          double backoff = 0.5 * (1 << retries) * (1 - dice.nextDouble() / 4);
          double wait = hint == null ? backoff : Math.min(8, Double.parseDouble(hint));
          time.after(wait, () -> tryAsSdk(prompt, body, retries + 1, done));
        };
    if (contender.agent) {
      throughAgent(prompt, new Request("POST", URL, Headers.of(headers), body), judge);
    } else {
      ask(prompt, URL.host(), prompt.model(), judge);
    }
  }

  private void throughAgent(Prompt prompt, Request request, Consumer<Reply> done) {
    HeldBytes held = guard.bufferFor(URL, request.body().length);
    held.append(ByteBuffer.wrap(request.body()));
    guard.<Reply>start(
        request, held, attempt -> send(prompt, attempt), answer -> done.accept(seen(answer)));
  }

  private void send(Prompt prompt, Attempt<Reply> attempt) {
    Request request = attempt.request();
    String model =
        attempt.isRewritten()
            ? new String(request.body(), UTF_8).split("\"", 5)[3]
            : prompt.model();
    ask(
        prompt,
        request.url().host(),
        model,
        reply -> {
          if (reply.status() == 0) {
            attempt.failed(new IOException("reset"));
            return;
          }
          Map<String, String> headers = new HashMap<>(reply.headers());
          String usage =
              "\"usage\":{\"prompt_tokens\":" + prompt.tokens() + ",\"completion_tokens\":9}";
          byte[] body =
              (reply.status() == 200
                      ? "{\"choices\":[{\"finish_reason\":\"stop\"}]," + usage + "}"
                      : "{}")
                  .getBytes(UTF_8);
          headers.put("content-type", "application/json");
          headers.put("content-length", Integer.toString(body.length));
          attempt.pull(reply.status(), Headers.of(headers), new ByteArrayInputStream(body));
          attempt.answered(reply);
        });
  }

  private static Reply seen(Answer<Reply> answer) {
    if (answer instanceof Answer.Real<Reply> real) {
      Map<String, String> headers = new HashMap<>(real.response().headers());
      headers.putAll(real.headers());
      return new Reply(real.response().status(), headers, 0);
    }
    return answer instanceof Answer.Local<Reply> local
        ? new Reply(local.status(), local.headers(), 0)
        : new Reply(0, Map.of(), 0);
  }

  private void ask(Prompt prompt, String host, String model, Consumer<Reply> done) {
    time.after(
        dice.nextDouble() * JITTER,
        () -> {
          Reply reply =
              weather.answer(
                  new Weather.Ask(
                      seconds(), prompt, host, model, latency.applyAsDouble(dice), dice));
          requests.add(new Results.Sent(seconds(), host, model, reply.status()));
          time.after(reply.after(), () -> done.accept(reply));
        });
  }

  private double seconds() {
    return (double) (time.now() - origin) / Scheduler.SECOND;
  }
}
