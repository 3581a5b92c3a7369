package dev.breakwater.config;

/** What a setting belongs to. */
enum Scope {
  GLOBAL(""),
  PROVIDER("provider"),
  MODEL("model"),
  ROUTE("route");

  final String word;

  Scope(String word) {
    this.word = word;
  }

  static Scope of(String key) {
    for (Scope scope : values()) {
      if (scope != GLOBAL && Words.after(scope.word, key) > 0) {
        return scope;
      }
    }
    return GLOBAL;
  }
}
