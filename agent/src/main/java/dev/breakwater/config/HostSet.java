package dev.breakwater.config;

import java.util.ArrayList;
import java.util.List;

/**
 * The guarded hosts. Every HTTP call in the JVM asks, so patterns are filed under one character
 * near the end of the name, and a host is compared with the few that share it.
 */
final class HostSet {

  /** The last letter before ".com" tells hosts apart well. */
  private static final int FROM_END = 5;

  private static final int BUCKETS = 32;

  private final HostPattern[][] buckets = new HostPattern[BUCKETS][];

  HostSet(List<HostPattern> patterns) {
    for (int i = 0; i < BUCKETS; i++) {
      List<HostPattern> bucket = new ArrayList<>();
      for (HostPattern pattern : patterns) {
        if (pattern.suffix().length() < FROM_END || bucketOf(pattern.suffix()) == i) {
          bucket.add(pattern);
        }
      }
      buckets[i] = bucket.toArray(new HostPattern[0]);
    }
  }

  boolean contains(String host, int port) {
    for (HostPattern pattern : buckets[bucketOf(host)]) {
      if (pattern.matches(host, port)) {
        return true;
      }
    }
    return false;
  }

  /** The low five bits of a letter are the same in either case. */
  private static int bucketOf(String host) {
    int at = HostPattern.end(host) - FROM_END;
    return at < 0 ? 0 : host.charAt(at) % BUCKETS;
  }
}
