package dev.breakwater.config;

/**
 * A key and a value as typed.
 *
 * @param place the file and line, or the kind of source
 */
record Entry(Source source, String place, String key, String value) {

  /** Later ones win. */
  enum Source {
    FILE,
    ENVIRONMENT,
    SYSTEM_PROPERTY
  }

  /** How a message about this entry starts. */
  String where() {
    return place + ": " + key;
  }

  @Override
  public String toString() {
    return where();
  }
}
