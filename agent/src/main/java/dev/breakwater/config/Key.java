package dev.breakwater.config;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every setting, declared once. A default is written as a user would write it. */
enum Key {
  MODE(
      "mode",
      Type.choice(Mode.values()),
      "enforce",
      "`observe` changes no call and reports what it would have done"),
  HOSTS(
      "hosts",
      Type.of(Type.Kind.HOSTS),
      "default",
      "The hosts to guard, besides those of `provider.NAME.url`"),
  LOG_LEVEL("log.level", Type.choice(LogLevel.values()), "info", "How much the agent logs"),
  REFUSAL_STATUS(
      "refusal.status",
      Type.whole(400, 599).or("auto"),
      "auto",
      "The status of a response that the agent makes itself; `auto` picks by cause and SDK"),
  ADMIN_PORT(
      "admin.port",
      Type.whole(1, 65_535).or("off"),
      "off",
      "The port of the read-only HTTP endpoints"),
  ADMIN_BIND(
      "admin.bind",
      Type.of(Type.Kind.ADDRESS),
      "127.0.0.1",
      "The address that those endpoints listen on"),
  FLEET_URL(
      "fleet.url",
      Type.of(Type.Kind.REDIS_URL).or("off"),
      "off",
      "The Redis or Valkey server through which JVMs share breakers and rate limits"),
  FLEET_NAME(
      "fleet.name",
      Type.of(Type.Kind.NAME),
      "default",
      "JVMs share with those of the same name on that server"),

  MAX_ATTEMPTS(
      "retry.max-attempts",
      Type.whole(1),
      "12",
      "Requests per call and target, the first included"),
  MAX_BILLED_ATTEMPTS(
      "retry.max-billed-attempts",
      Type.whole(1),
      "3",
      "How many attempts may fail in a way that may be billed"),
  MAX_ELAPSED(
      "retry.max-elapsed",
      Type.duration(0),
      "60s",
      "No retry starts later than this; a running attempt is not cut"),
  BASE_DELAY("retry.base-delay", Type.duration(0), "100ms", "The first backoff, before jitter"),
  MIN_DELAY("retry.min-delay", Type.duration(0), "25ms", "The shortest backoff"),
  MAX_DELAY("retry.max-delay", Type.duration(0), "8s", "The longest backoff"),
  MULTIPLIER("retry.multiplier", Type.number(1), "2", "How much the backoff grows with each retry"),
  JITTER("retry.jitter", Type.choice(Policies.Jitter.values()), "full", "How backoffs are spread"),
  JITTER_FACTOR(
      "retry.jitter-factor",
      Type.share(),
      "0.3",
      "The spread of `proportional` (± this share) and `additive` (+ this share of the base)"),
  STATUSES(
      "retry.statuses",
      Type.of(Type.Kind.STATUSES),
      "408, 429, 500, 502-504, 520-524, 529",
      "The statuses to retry, refined by the error body"),
  BUDGET("retry.budget", Type.number(0), "8", "Retries that each success earns for its target"),

  FAILURE_THRESHOLD(
      "breaker.failure-threshold",
      Type.whole(1).or("adaptive"),
      "adaptive",
      "Failed attempts in a row that open the breaker; `adaptive` takes several distinct calls"),
  FAILURE_RATE(
      "breaker.failure-rate",
      Type.share().or("off"),
      "off",
      "Also open when this share of the window has failed"),
  WINDOW(
      "breaker.window",
      Type.whole(1, 100_000),
      "20",
      "How many recent attempts the failure rate covers"),
  SLOW_CALL(
      "breaker.slow-call", Type.duration(0).or("off"), "off", "Count slower attempts as failed"),
  OPEN_DURATION(
      "breaker.open-duration", Type.duration(0), "250ms", "The wait before the first probe"),
  MAX_OPEN_DURATION(
      "breaker.max-open-duration",
      Type.duration(0),
      "2s",
      "The longest wait between probes; never below `breaker.open-duration`"),
  HALF_OPEN_MAX_CALLS(
      "breaker.half-open-max-calls", Type.whole(1), "1", "Probes in flight at once"),
  SUCCESS_THRESHOLD(
      "breaker.success-threshold", Type.whole(1), "1", "Successful probes that close the breaker"),
  HOLD(
      "breaker.hold",
      Type.duration(0).or("off"),
      "10s",
      "How long into an outage calls wait for recovery, before they are refused at once"),

  REQUESTS_PER_MINUTE(
      "limit.requests-per-minute",
      Type.pace().or("learned"),
      "learned",
      "The pace of requests; `learned` follows limit headers and 429s"),
  TOKENS_PER_MINUTE(
      "limit.tokens-per-minute", Type.pace().or("learned"), "learned", "The pace of tokens"),
  MAX_CONCURRENT(
      "limit.max-concurrent",
      Type.whole(1).or("off"),
      "off",
      "Calls in flight per target; a stream counts until it ends"),
  MAX_WAITING("limit.max-waiting", Type.whole(0), "1000", "Calls that may wait per target"),
  MAX_BLOCKED_THREADS(
      "limit.max-blocked-threads",
      Type.whole(0),
      "100",
      "Platform threads that may wait in the agent, JVM-wide"),
  MAX_REPLAY_BODY(
      "limit.max-replay-body",
      Type.size(1 << 30),
      "32MiB",
      "A larger request body is sent once, unbuffered"),

  ATTEMPT_TIMEOUT(
      "timeout.attempt",
      Type.duration(0).or("off"),
      "off",
      "The time an attempt has until its answer is handed over"),
  FIRST_TOKEN_TIMEOUT(
      "timeout.first-token",
      Type.duration(0).or("off"),
      "off",
      "The time a stream has until its first real output"),
  STREAM_IDLE_TIMEOUT(
      "timeout.stream-idle",
      Type.duration(0).or("off"),
      "off",
      "The time a stream has between outputs"),
  STREAM_MODE(
      "stream.mode",
      Type.choice("live", "buffered"),
      "live",
      "`buffered` holds the whole answer, so that a break half-way is retried too"),

  HEALTH_INTERVAL(
      "health.interval",
      Type.duration(0).or("off"),
      "off",
      "The time between background checks of providers that have a `url`"),
  HEALTH_TIMEOUT("health.timeout", Type.duration(1_000_000), "5s", "The time a check may take"),
  HEALTH_PROBE(
      "health.probe",
      Type.of(Type.Kind.PROBE),
      "models",
      "What a check asks for; `completion` is billed"),

  FAULT_ERROR_RATE(
      "fault.error-rate",
      Type.share().or("off"),
      "off",
      "For drills: the share of attempts that fail without being sent"),
  FAULT_STATUS("fault.status", Type.whole(400, 599), "503", "The status that they fail with"),
  FAULT_DELAY(
      "fault.delay", Type.duration(0).or("off"), "off", "For drills: a wait before every attempt"),

  URL(
      "provider.NAME.url",
      Type.of(Type.Kind.URL),
      null,
      "The base URL; its host and port are always guarded"),
  API_KEY(
      "provider.NAME.api-key",
      Type.of(Type.Kind.API_KEYS),
      null,
      "For routed calls and health checks; several keys make a pool"),
  API_KEY_FILE(
      "provider.NAME.api-key-file",
      Type.of(Type.Kind.PATH),
      null,
      "A file with one key per line, relative to the settings file"),
  HEADER(
      "provider.NAME.header.NAME",
      Type.of(Type.Kind.HEADER_VALUE),
      null,
      "A header for routed calls and health checks"),
  DIALECT(
      "provider.NAME.dialect",
      Type.choice(Dialect.values()),
      null,
      "The API format, where the name or URL does not tell"),

  MODEL_ID(
      "model.LABEL.id",
      Type.of(Type.Kind.MODEL),
      null,
      "The model that the label stands for, split at the first slash"),
  INPUT_PRICE(
      "model.LABEL.price.input", Type.number(0), null, "The price of a million input tokens"),
  OUTPUT_PRICE(
      "model.LABEL.price.output", Type.number(0), null, "The price of a million output tokens"),
  WEIGHT(
      "model.LABEL.weight", Type.number(0), "1", "The model's share under the `weighted` strategy"),

  MATCH(
      "route.NAME.match",
      Type.of(Type.Kind.MODEL),
      null,
      "The calls that take this route; `provider/*` is any model"),
  MATCH_HEADER(
      "route.NAME.match-header",
      Type.of(Type.Kind.HEADER_FIELD),
      null,
      "A request header that the calls must have too"),
  TARGETS(
      "route.NAME.targets",
      Type.of(Type.Kind.MODELS),
      null,
      "Where to try; `provider/*` keeps the model asked for"),
  STRATEGY(
      "route.NAME.strategy",
      Type.choice(Route.Strategy.values()),
      "ordered",
      "The order in which targets are tried"),
  MAX_PRICE("route.NAME.max-price", Type.number(0), null, "A ceiling on a target's output price"),
  LAST_RESORT(
      "route.NAME.last-resort",
      Type.of(Type.Kind.TEXT),
      null,
      "The answer to a plain chat call when every target has failed");

  private static final Set<String> NARROWABLE =
      Set.of("retry", "breaker", "limit", "timeout", "stream", "health", "fault");

  final String pattern;

  @SuppressWarnings("ImmutableEnumChecker") // A Type holds only constants and an immutable list.
  final Type type;

  final @Nullable String fallback;
  final String help;
  final Scope scope;

  /** What follows the name of a provider, model or route; for a global key, all of it. */
  final String tail;

  Key(String pattern, Type type, @Nullable String fallback, String help) {
    this.pattern = pattern;
    this.type = type;
    this.fallback = fallback;
    this.help = help;
    this.scope = Scope.of(pattern);
    this.tail =
        scope == Scope.GLOBAL
            ? pattern
            : pattern.substring(pattern.indexOf('.', scope.word.length() + 1) + 1);
  }

  boolean allowedIn(Scope place) {
    return place == scope
        || ((place == Scope.PROVIDER || place == Scope.MODEL) && NARROWABLE.contains(group()));
  }

  /** The first word, such as {@code retry}. */
  String group() {
    int dot = pattern.indexOf('.');
    return dot < 0 ? pattern : pattern.substring(0, dot);
  }
}
