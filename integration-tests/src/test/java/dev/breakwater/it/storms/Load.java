package dev.breakwater.it.storms;

import dev.breakwater.it.storms.app.Ask;
import dev.breakwater.it.storms.app.Ask.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The calls of a storm, in the order in which they are due. A call's id is its place in that. */
@FunctionalInterface
interface Load {
  int SHORT_PROMPT = 10;

  List<Ask> asks(long seed);

  static Load evenly(int perSecond, int seconds) {
    return at(IntStream.range(0, perSecond * seconds).mapToDouble(i -> (double) i / perSecond));
  }

  static Load burst(int calls, double second) {
    return at(DoubleStream.generate(() -> second).limit(calls)).as(Kind.MARKED);
  }

  /** A rate that rises steadily. */
  static Load rising(double from, double to, double seconds) {
    double growth = (to - from) / seconds;
    return at(
        DoubleStream.iterate(0, due -> due < seconds, due -> due + 1 / (from + growth * due)));
  }

  private static Load at(DoubleStream seconds) {
    List<Ask> asks =
        numbered(seconds.mapToObj(due -> new Ask(0, due, Kind.ORDINARY, SHORT_PROMPT, false)));
    return seed -> asks;
  }

  private static List<Ask> numbered(Stream<Ask> asks) {
    var numbered = new ArrayList<Ask>();
    for (Ask ask : asks.sorted(Comparator.comparingDouble(Ask::due)).toList()) {
      numbered.add(new Ask(numbered.size(), ask.due(), ask.kind(), ask.tokens(), ask.stream()));
    }
    return numbered;
  }

  default Load plus(Load other) {
    return seed -> numbered(Stream.concat(asks(seed).stream(), other.asks(seed).stream()));
  }

  default Load as(Kind kind) {
    return as(kind, id -> true);
  }

  default Load as(Kind kind, IntPredicate ids) {
    return map(a -> ids.test(a.id()) ? new Ask(a.id(), a.due(), kind, a.tokens(), a.stream()) : a);
  }

  default Load streaming() {
    return map(a -> new Ask(a.id(), a.due(), a.kind(), a.tokens(), true));
  }

  /**
   * Sizes spread evenly on a log scale. The seed sets their order, and so leaves their sum alone.
   */
  default Load withPrompts(int leastTokens, int mostTokens) {
    return seed -> {
      int count = asks(seed).size();
      var sizes = new ArrayList<Integer>();
      for (int i = 0; i < count; i++) {
        double factor = Math.pow((double) mostTokens / leastTokens, i / (count - 1.0));
        sizes.add((int) Math.round(leastTokens * factor));
      }
      Collections.shuffle(sizes, new Random(seed));
      return map(a -> new Ask(a.id(), a.due(), a.kind(), sizes.get(a.id()), a.stream())).asks(seed);
    };
  }

  private Load map(UnaryOperator<Ask> change) {
    return seed -> asks(seed).stream().map(change).toList();
  }
}
