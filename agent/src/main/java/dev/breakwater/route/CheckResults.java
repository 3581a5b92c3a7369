package dev.breakwater.route;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What background checks have found, and the health that follows from it and from live traffic. */
public final class CheckResults {
  private final Map<String, Long> failedAt = new ConcurrentHashMap<>();

  void failed(String provider, long now) {
    failedAt.put(provider, now);
  }

  void passed(String provider) {
    failedAt.remove(provider);
  }

  public boolean isFailing(String provider) {
    return failedAt.containsKey(provider);
  }

  /** A real answer outranks a failed check. A passed check proves nothing. */
  boolean speakAgainst(Target target) {
    Long failed = failedAt.get(target.provider());
    return failed != null && failed > target.gate().lastAnswerAt();
  }

  public Health.Status statusOf(Target target, long now) {
    double score = target.health().score(now);
    if (!target.gate().state().letsCallsPass() || score < 0.5 || speakAgainst(target)) {
      return Health.Status.UNHEALTHY;
    }
    return score < 0.85 ? Health.Status.DEGRADED : Health.Status.HEALTHY;
  }
}
