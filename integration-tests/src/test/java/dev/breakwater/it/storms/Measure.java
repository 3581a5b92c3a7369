package dev.breakwater.it.storms;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * A figure taken from a run, and the agent's target for it. A figure is NaN where it would mislead,
 * such as the time to finish work that was lost; that misses every target.
 *
 * @param target null for a figure that is only reported
 */
record Measure(
    String label,
    Unit unit,
    ToDoubleFunction<Trace> figure,
    Double target,
    boolean moreIsBetter,
    boolean inChart) {

  enum Unit {
    COUNT,
    RATIO,
    PERCENT,
    SECONDS;

    String format(double value) {
      if (Double.isNaN(value)) {
        return "-";
      }
      return switch (this) {
        case COUNT -> String.format(Locale.ROOT, "%,.0f", value);
        case RATIO -> digits(value, 4);
        case PERCENT -> digits(value, 3) + "%";
        case SECONDS ->
            value != 0 && value < 0.1 ? digits(value * 1e3, 3) + " ms" : digits(value, 3) + " s";
      };
    }

    private static String digits(double value, int digits) {
      return new BigDecimal(value, new MathContext(digits)).stripTrailingZeros().toPlainString();
    }
  }

  Measure(String label, Unit unit, ToDoubleFunction<Trace> figure) {
    this(label, unit, figure, null, false, false);
  }

  Measure atMost(double limit) {
    return new Measure(label, unit, figure, limit, false, inChart);
  }

  Measure atLeast(double limit) {
    return new Measure(label, unit, figure, limit, true, inChart);
  }

  Measure charted() {
    return new Measure(label, unit, figure, target, moreIsBetter, true);
  }

  /** The worst figure of these runs; NaN if that of any run is. */
  double worst(List<Trace> runs) {
    return runs.stream()
        .mapToDouble(figure)
        .reduce(moreIsBetter ? Math::min : Math::max)
        .orElseThrow();
  }

  boolean isMetBy(double value) {
    return moreIsBetter ? value >= target : value <= target;
  }

  String describeTarget() {
    return (moreIsBetter ? "at least " : target == 0 ? "" : "at most ") + unit.format(target);
  }
}
