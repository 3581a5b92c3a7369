package dev.breakwater.config;

import java.math.BigDecimal;

/** Reads and writes numbers, durations in nanoseconds and sizes in bytes. */
final class Quantities {

  private static final String NUMERALS = Text.DIGITS + ".,_' \u202F";

  private Quantities() {}

  static double number(String text) {
    if (Text.skip(text, 0, NUMERALS) < text.length()) {
      throw new BadValue();
    }
    String plain = ungrouped(text);
    int comma = plain.indexOf(',');
    if (comma >= 0 && looksGrouped(plain, comma)) {
      throw new BadValue(
          "the comma could mark thousands or decimals; leave it out, or use a point");
    }
    try {
      return Double.parseDouble(plain.replace(',', '.'));
    } catch (NumberFormatException e) {
      throw new BadValue();
    }
  }

  /** A number that is usually whole, so that 90.000 may well mean ninety thousand. */
  static double count(String text) {
    double number = number(text);
    if (text.indexOf('.') >= 0 && looksGrouped(text, text.indexOf('.'))) {
      throw new BadValue("the point could mark thousands or decimals; leave it out");
    }
    return number;
  }

  static double whole(String text) {
    double number = count(text);
    if (number != Math.rint(number)) {
      throw new BadValue();
    }
    return number;
  }

  static double share(String text) {
    return text.endsWith("%")
        ? number(Text.trim(text.substring(0, text.length() - 1))) / 100
        : number(text);
  }

  static double duration(String text) {
    return scaled(
        text,
        switch (unit(text)) {
          case "ns" -> 1;
          case "us", "µs" -> 1e3;
          case "ms", "msec", "millis", "millisecond", "milliseconds" -> 1e6;
          case "s", "sec", "secs", "second", "seconds" -> 1e9;
          case "m", "min", "mins", "minute", "minutes" -> 60e9;
          case "h", "hr", "hour", "hours" -> 3600e9;
          case "d", "day", "days" -> 86_400e9;
          default -> 0;
        });
  }

  static double size(String text) {
    return scaled(
        text,
        switch (unit(text)) {
          case "b", "byte", "bytes" -> 1;
          case "kb" -> 1e3;
          case "mb" -> 1e6;
          case "gb" -> 1e9;
          case "kib", "ki" -> 1 << 10;
          case "mib", "mi" -> 1 << 20;
          case "gib", "gi" -> 1 << 30;
          default -> 0;
        });
  }

  static String showNumber(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  static String showDuration(double nanos) {
    return nanos % 1e9 == 0 ? showNumber(nanos / 1e9) + "s" : showNumber(nanos / 1e6) + "ms";
  }

  static String showSize(double bytes) {
    return bytes % (1 << 20) == 0 ? showNumber(bytes / (1 << 20)) + "MiB" : showNumber(bytes) + "B";
  }

  private static String unit(String text) {
    return Text.lower(text.substring(Text.skip(text, 0, NUMERALS)));
  }

  private static double scaled(String text, double factor) {
    int end = Text.skip(text, 0, NUMERALS);
    double number = number(Text.trim(text.substring(0, end)));
    if (factor == 0 && end < text.length()) {
      throw new BadValue("the unit is unknown");
    } else if (factor == 0 && number != 0) {
      throw new BadValue("the unit is missing");
    }
    return Math.rint(number * factor);
  }

  /** Drops marks that can only group thousands, as in 90_000, 90 000 and 1,000,000. */
  private static String ungrouped(String text) {
    boolean commasGroup =
        text.indexOf(',') != text.lastIndexOf(',') || text.indexOf('.') > text.indexOf(',');
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isDigit(c) || c == '.' || (c == ',' && !commasGroup)) {
        plain.append(c);
      } else if (i == 0 || Text.skip(text, i + 1, Text.DIGITS) != i + 4) {
        throw new BadValue();
      }
    }
    return plain.toString();
  }

  private static boolean looksGrouped(String text, int mark) {
    return mark >= 1 && mark <= 3 && text.length() == mark + 4 && text.charAt(0) != '0';
  }
}
