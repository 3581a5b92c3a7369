package dev.breakwater.config;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what was read and what is wrong with it, so that the user hears of it all at once. */
final class Report {

  private static final int MAX_FAULTS = 200;

  final FileTexts files = new FileTexts();

  private final List<String> faults = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();

  void fault(String message) {
    if (!isFull()) {
      faults.add(oneLine(message));
      if (faults.size() == MAX_FAULTS) {
        faults.add("stopped after " + MAX_FAULTS + " faults");
      }
    }
  }

  void notice(String message) {
    notices.add(oneLine(message));
  }

  boolean isFull() {
    return faults.size() > MAX_FAULTS;
  }

  Loaded outcome(@Nullable Settings settings) {
    return new Loaded(
        faults.isEmpty() ? settings : null, List.copyOf(faults), List.copyOf(notices), files);
  }

  private static String oneLine(String message) {
    char[] letters = message.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (Character.isISOControl(letters[i])) {
        letters[i] = '?';
      }
    }
    return new String(letters);
  }
}
