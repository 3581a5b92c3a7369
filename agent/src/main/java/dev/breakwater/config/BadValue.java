package dev.breakwater.config;

/** Says why a value cannot be used, without repeating it. An empty reason needs no words. */
final class BadValue extends RuntimeException {

  private static final long serialVersionUID = 1;

  final String reason;

  BadValue() {
    this("");
  }

  BadValue(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }
}
