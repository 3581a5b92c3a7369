package dev.breakwater.config;

/** Describes a line that names no setting. Its value is never shown, and its key only if safe. */
final class UnknownKey {

  private static final int LONGEST_KEY = 120;
  private static final int LONGEST_WORD = 15;
  private static final int TYPO = 2;

  private final String name;
  private String nearest = Key.MODE.pattern;
  private int distance = Integer.MAX_VALUE;

  private UnknownKey(String typed) {
    String bare = KeyName.bare(typed);
    name = bare.substring(0, Math.min(bare.length(), LONGEST_KEY));
    Scope scope = Scope.of(name);
    if (scope == Scope.GLOBAL) {
      for (Key key : Key.values()) {
        consider(key.pattern);
      }
      return;
    }
    considerUnder(scope, scope.word + ".NAME.");
    int start = scope.word.length() + 1;
    char boundary = name.indexOf('.') >= 0 ? '.' : '_';
    for (int end = name.indexOf(boundary, start); end > 0; end = name.indexOf(boundary, end + 1)) {
      considerUnder(scope, scope.word + "." + name.substring(start, end) + ".");
    }
  }

  static String describe(Entry entry) {
    UnknownKey unknown = new UnknownKey(entry.key());
    if (entry.source() == Entry.Source.FILE && !unknown.isSafeToShow(entry)) {
      return entry.place()
          + ": this line names no setting, and is not shown because it may hold a secret; expected key=value";
    }
    return entry.where() + ": unknown key; the nearest valid key is " + unknown.nearest;
  }

  private void considerUnder(Scope scope, String prefix) {
    for (Key key : Key.values()) {
      if (key.allowedIn(scope)) {
        consider(prefix + key.tail);
      }
    }
  }

  private void consider(String candidate) {
    String typed = Words.identity(name);
    String valid = Words.identity(candidate);
    int edits = Words.distance(typed, valid);
    // A key that only lacks its group, such as max-attempts, is as near as a typo.
    if (valid.endsWith("-" + typed)) {
      edits = Math.min(edits, TYPO);
    }
    if (edits < distance) {
      distance = edits;
      nearest = candidate;
    }
  }

  /** A secret pasted on its own has no value after it, or only the padding of Base64. */
  private boolean isSafeToShow(Entry entry) {
    if (distance <= TYPO) {
      return true;
    }
    String value = entry.value();
    if (Text.skip(value, 0, "=") == value.length()
        || entry.key().length() > LONGEST_KEY
        || name.startsWith("sk-")) {
      return false;
    }
    for (String word : Text.items(name, ".-_:")) {
      if (word.length() > LONGEST_WORD) {
        return false;
      }
    }
    return true;
  }
}
