package dev.breakwater.fleet;

import java.util.List;
import java.util.Map;

/** Where JVMs leave their reports for one another. Either method may block, or throw. */
interface Board {
  /** One report as it was posted, and how many nanoseconds ago that was. */
  record Entry(Map<String, String> fields, long age) {}

  void post(Map<String, String> fields);

  /** What was posted since the last reading, oldest first. A post must come first. */
  List<Entry> read();
}
