package dev.breakwater.config;

/** Compares names however they are typed: max-attempts, MAX_ATTEMPTS and maxAttempts are one. */
final class Words {

  private Words() {}

  private static boolean isSeparator(char c) {
    return c == '.' || c == '-' || c == '_';
  }

  /** Where the rest starts, if the text begins with this word and a separator; else -1. */
  static int after(String word, String text) {
    int end = word.length();
    return text.length() > end
            && text.regionMatches(true, 0, word, 0, end)
            && isSeparator(text.charAt(end))
        ? end + 1
        : -1;
  }

  /** Where these words start, if the lower-case text ends with them; else -1. */
  static int startOfEnding(String words, String text) {
    int at = text.length();
    for (int i = words.length() - 1; i >= 0; i--) {
      if (isSeparator(words.charAt(i))) {
        at -= at > 0 && isSeparator(text.charAt(at - 1)) ? 1 : 0;
      } else if (at == 0 || text.charAt(--at) != words.charAt(i)) {
        return -1;
      }
    }
    return at;
  }

  /** The identity of a name: what is left of it in the name of an environment variable. */
  static String identity(String name) {
    char[] letters = Text.lower(name).toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (!Character.isLetterOrDigit(letters[i])) {
        letters[i] = '-';
      }
    }
    return new String(letters);
  }

  /** The Levenshtein distance. */
  static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
