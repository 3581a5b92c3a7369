package dev.breakwater.dialect;

import static dev.breakwater.dialect.FailureKind.ACCESS;
import static dev.breakwater.dialect.FailureKind.QUOTA;
import static dev.breakwater.dialect.FailureKind.RATE_LIMIT;
import static dev.breakwater.dialect.FailureKind.REQUEST;
import static dev.breakwater.dialect.FailureKind.TRANSIENT;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The failures that mean something other than their status does. A rule names a vendor only where
 * the same signal means something else elsewhere, so that most also hold behind a relay.
 */
final class FailureRules {

  private record Evidence(String vendor, ErrorBody error, long hint) {}

  private record Rule(int status, Predicate<Evidence> test, FailureKind kind) {}

  private static final int ANY_STATUS = 0;

  /** The first match counts. */
  private static final List<Rule> RULES =
      List.of(
          // OpenAI and Groq. "Too large" is one request that exceeds a whole minute's limit.
          new Rule(
              ANY_STATUS,
              code(
                  "insufficient_quota",
                  "credit_balance_exhausted",
                  "organization_spend_limit_exceeded",
                  "project_spend_limit_exceeded",
                  "organization_usage_limit_exceeded"),
              QUOTA),
          new Rule(429, message("^Request too large"), REQUEST),
          new Rule(ANY_STATUS, code("context_length_exceeded", "content_filter"), REQUEST),
          new Rule(498, vendor("groq").or(code("capacity_exceeded")), TRANSIENT),
          // Azure, and its API gateway.
          new Rule(429, vendor("azure").and(seen -> seen.hint >= Times.DAY), QUOTA),
          new Rule(429, message("retry after 86400 seconds"), QUOTA),
          new Rule(403, message("token quota|out of call volume quota"), QUOTA),
          // Anthropic.
          new Rule(ANY_STATUS, code("enforced_spend_limit_reached", "billing_error"), QUOTA),
          new Rule(400, message("credit balance is too low|specified API usage limits"), QUOTA),
          new Rule(400, message("prompt is too long|maximum context length"), REQUEST),
          // Gemini, which says "exceeded your current quota" of per-minute limits too.
          new Rule(429, field("quotaid", "PerDay|Daily"), QUOTA),
          new Rule(429, message("\\blimit: 0(?!\\.?\\d)"), QUOTA),
          new Rule(429, vendor("gemini", "vertex").and(code("quota_exceeded")), QUOTA),
          new Rule(400, code("API_KEY_INVALID"), ACCESS),
          new Rule(499, vendor("gemini", "vertex").or(code("CANCELLED")), TRANSIENT),
          // Bedrock.
          new Rule(429, message("Too many tokens per day"), QUOTA),
          new Rule(429, code("ModelNotReadyException"), TRANSIENT),
          new Rule(424, code("ModelErrorException", "ModelStreamErrorException"), TRANSIENT),
          new Rule(400, code("ServiceQuotaExceededException"), QUOTA),
          // OpenRouter.
          new Rule(402, code("openrouter_in_flight_budget"), RATE_LIMIT),
          new Rule(402, vendor("openrouter").and(seen -> seen.hint >= 0), RATE_LIMIT),
          new Rule(429, message("free-models-per-day"), QUOTA),
          // xAI.
          new Rule(403, message("used all available credits"), QUOTA),
          new Rule(429, message("used all available credits"), QUOTA),
          new Rule(400, message("^Incorrect API key"), ACCESS),
          // Moderation at OpenRouter; too long a context at Together.
          new Rule(403, vendor("openrouter", "together"), REQUEST),
          // llama.cpp.
          new Rule(501, code("not_supported_error"), REQUEST));

  private FailureRules() {}

  /** Null if the status means what it usually does. */
  static @Nullable FailureKind kindOf(String vendor, int status, ErrorBody error, long hint) {
    Evidence evidence = new Evidence(vendor, error, hint);
    for (Rule rule : RULES) {
      if ((rule.status == status || rule.status == ANY_STATUS) && rule.test.test(evidence)) {
        return rule.kind;
      }
    }
    return null;
  }

  private static Predicate<Evidence> vendor(String... names) {
    return seen -> List.of(names).contains(seen.vendor);
  }

  private static Predicate<Evidence> code(String... codes) {
    return seen ->
        seen.error.codes().stream()
            .anyMatch(code -> Stream.of(codes).anyMatch(code::equalsIgnoreCase));
  }

  private static Predicate<Evidence> message(String regex) {
    Pattern pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    return seen -> pattern.matcher(seen.error.message()).find();
  }

  private static Predicate<Evidence> field(String name, String regex) {
    Predicate<String> matches = Pattern.compile(regex).asPredicate();
    return seen -> seen.error.all(name).stream().anyMatch(matches);
  }
}
