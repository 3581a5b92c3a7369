package dev.breakwater.fleet;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that one JVM has to say at one moment, by subject. It replaces that JVM's last report. */
record Report(String sender, long madeAt, Map<String, News> news) {
  static final int MOST_SUBJECTS = 100;

  private static final String VERSION_FIELD = "v";
  private static final String VERSION = "1";
  private static final String SENDER_FIELD = "jvm";

  /** Returns null if the entry is of another version, or cannot be read. */
  static @Nullable Report read(Board.Entry entry, long now) {
    Map<String, String> fields = entry.fields();
    String sender = fields.get(SENDER_FIELD);
    if (!VERSION.equals(fields.get(VERSION_FIELD))
        || sender == null
        || fields.size() > MOST_SUBJECTS + 2) {
      return null;
    }
    long madeAt = now - entry.age();
    Map<String, News> news = new HashMap<>();
    try {
      fields.forEach(
          (subject, text) -> {
            News item = News.read(subject, new Line.Reader(text, madeAt));
            if (item != null) {
              news.put(subject, item);
            }
          });
    } catch (IllegalArgumentException unreadable) {
      return null;
    }
    return new Report(sender, madeAt, news);
  }

  Map<String, String> write() {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put(VERSION_FIELD, VERSION);
    fields.put(SENDER_FIELD, sender);
    news.forEach((subject, item) -> fields.put(subject, item.write(madeAt)));
    return fields;
  }
}
