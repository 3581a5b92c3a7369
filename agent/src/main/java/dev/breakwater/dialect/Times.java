package dev.breakwater.dialect;

import dev.breakwater.http.Headers;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which providers write a length of time. Results are nanoseconds, capped at a year so
 * that adding one to a clock cannot overflow, and {@link #NONE} for anything negative or
 * unreadable.
 */
final class Times {

  static final long NONE = -1;
  static final long SECOND = 1_000_000_000L;
  static final long DAY = 86_400 * SECOND;
  static final long LONGEST = 365 * DAY;

  private static final long MILLISECOND = 1_000_000L;

  private Times() {}

  /** Digits with an optional fraction, and none of the other forms that Java would accept. */
  static double number(@Nullable String text) {
    String digits = text == null ? "" : text.trim();
    double number = 0;
    double scale = 0;
    for (int i = 0; i < digits.length(); i++) {
      char c = digits.charAt(i);
      if (c == '.' && scale == 0 && digits.length() > 1) {
        scale = 1;
      } else if (c < '0' || c > '9') {
        return NONE;
      } else if (scale == 0) {
        number = number * 10 + (c - '0');
      } else {
        scale *= 10;
        number += (c - '0') / scale;
      }
    }
    return digits.isEmpty() ? NONE : number;
  }

  static long seconds(@Nullable String text) {
    return nanos(number(text), SECOND);
  }

  static long millis(@Nullable String text) {
    return nanos(number(text), MILLISECOND);
  }

  /** A duration as Go prints it, such as {@code 592ms} or {@code 2m59.56s}. */
  static long duration(@Nullable String text) {
    String parts = text == null ? "" : text.trim();
    long total = parts.isEmpty() ? NONE : 0;
    for (int at = 0; at < parts.length(); ) {
      int unit = endOfRun(parts, at, /* letters= */ false);
      int end = endOfRun(parts, unit, /* letters= */ true);
      long part = nanos(number(parts.substring(at, unit)), unit(parts.substring(unit, end)));
      if (part < 0) {
        return NONE;
      }
      total = Math.min(LONGEST, total + part);
      at = end;
    }
    return total;
  }

  /** The time until an HTTP date or an RFC 3339 instant; {@link #NONE} if it has passed. */
  static long untilDate(@Nullable String text, Headers response, long nowEpochMillis) {
    return untilEpochMillis(epochMillis(text), response, nowEpochMillis);
  }

  /** Measured on the provider's own clock where the response shows it, since ours may be off. */
  static long untilEpochMillis(double then, Headers response, long nowEpochMillis) {
    if (then < 0) {
      return NONE;
    }
    double sent = epochMillis(response.first("date"));
    return nanos(then - (sent < 0 ? (double) nowEpochMillis : sent), MILLISECOND);
  }

  private static double epochMillis(@Nullable String text) {
    if (text == null || text.indexOf(':') < 0) {
      return NONE;
    }
    String date = text.trim();
    DateTimeFormatter format =
        date.indexOf(' ') < 0
            ? DateTimeFormatter.ISO_OFFSET_DATE_TIME
            : DateTimeFormatter.RFC_1123_DATE_TIME;
    try {
      OffsetDateTime time = OffsetDateTime.parse(date, format);
      return time.toEpochSecond() * 1e3 + time.getNano() / 1e6;
    } catch (DateTimeException unreadable) {
      return NONE;
    }
  }

  private static long nanos(double amount, long unit) {
    return amount < 0 || unit < 0 ? NONE : Math.min(LONGEST, Math.round(amount * unit));
  }

  private static long unit(String name) {
    return switch (name) {
      case "ns" -> 1;
      case "us", "µs" -> 1000;
      case "ms" -> MILLISECOND;
      case "s" -> SECOND;
      case "m" -> 60 * SECOND;
      case "h" -> 3600 * SECOND;
      case "d" -> DAY;
      default -> NONE;
    };
  }

  private static int endOfRun(String text, int from, boolean letters) {
    int at = from;
    while (at < text.length() && Character.isLetter(text.charAt(at)) == letters) {
      at++;
    }
    return at;
  }
}
