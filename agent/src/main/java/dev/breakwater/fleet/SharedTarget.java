package dev.breakwater.fleet;

import dev.breakwater.observe.FleetStatus;
import dev.breakwater.policy.LaneView;
import dev.breakwater.route.Bench;
import dev.breakwater.route.Target;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** One target's breaker and limits, under the names by which every JVM knows them. */
final class SharedTarget {
  private static final int FINGERPRINT_BYTES = 6;

  private final String self;
  private final Target target;
  private final String subject;
  private final SharedBreaker breaker;
  private Map<Long, Lane> lanes = Map.of();

  private record Lane(String fingerprint, String subject, SharedLimit limit) {}

  SharedTarget(String self, Target target, long now) {
    this.self = self;
    this.target = target;
    this.subject = breakerSubject(target);
    this.breaker = new SharedBreaker(target.gate(), now);
  }

  /** Provider names are each JVM's own affair, so they play no part. */
  static String breakerSubject(Target target) {
    return News.BREAKER + address(target);
  }

  /** Acts on what the others say, and adds what this JVM has to say to the draft. */
  void share(Peers peers, Bench bench, Draft draft, long now) {
    draft.add(subject, breaker.share(peers.on(subject, News.Breaker.class).values(), now));
    List<LaneView> views = target.gate().laneViews(now);
    Map<Long, Lane> live = new HashMap<>();
    for (LaneView view : views) {
      Lane known = lanes.get(view.credential());
      Lane lane = known == null ? laneOf(view, now) : known;
      live.put(view.credential(), lane);
      Map<String, News.Limit> others = peers.on(lane.subject, News.Limit.class);
      News.Limit own = lane.limit.share(view, others, bench, now);
      draft.add(lane.subject, own);
      if (own != null && lane.limit.isTakingStock(now)) {
        draft.wantCount(lane.subject);
      }
      if (own != null && !others.isEmpty()) {
        draft.show(
            new FleetStatus.Share(
                target.name(),
                lane.fingerprint,
                others.size() + 1,
                lane.limit.allotment().share(),
                lane.limit.allotment().perSecond()));
      }
    }
    lanes = live;
  }

  private Lane laneOf(LaneView view, long now) {
    String fingerprint = fingerprint(view.credential());
    return new Lane(
        fingerprint,
        News.LIMIT + fingerprint + " " + address(target),
        new SharedLimit(self, target, view, now));
  }

  private static String address(Target target) {
    return target.origin() + " " + target.model();
  }

  private static String fingerprint(long credential) {
    byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(credential).array();
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes);
      return HexFormat.of().formatHex(digest, 0, FINGERPRINT_BYTES);
    } catch (NoSuchAlgorithmException everyJvmHasIt) {
      throw new IllegalStateException(everyJvmHasIt);
    }
  }
}
