package dev.breakwater.it.storms;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** What to play, from the {@code storms.*} properties. */
record Choice(List<Storm> storms, List<Contender> contenders, List<Long> seeds, int parallel) {
  private static final List<Long> SEEDS = List.of(1L, 2L, 3L);
  private static final long PARALLEL = 18;

  static Choice fromProperties() {
    return new Choice(
        named("storms.only", Storms.all(), storm -> storm.name),
        named("storms.contenders", List.of(Contender.values()), Contender::id),
        numbers("storms.seeds", SEEDS),
        numbers("storms.parallel", List.of(PARALLEL)).get(0).intValue());
  }

  /** Only such a run may replace the figures in the docs. */
  boolean isFull() {
    return storms.equals(Storms.all())
        && contenders.size() == Contender.values().length
        && seeds.size() >= SEEDS.size();
  }

  private static <T> List<T> named(String property, List<T> all, Function<T, String> name) {
    List<String> wanted = words(property);
    List<String> known = all.stream().map(name).toList();
    for (String word : wanted) {
      if (!known.contains(word)) {
        throw new IllegalArgumentException(property + ": " + word + " is not one of " + known);
      }
    }
    return all.stream().filter(it -> wanted.isEmpty() || wanted.contains(name.apply(it))).toList();
  }

  private static List<Long> numbers(String property, List<Long> usual) {
    List<String> words = words(property);
    for (String word : words) {
      if (!word.matches("[1-9]\\d{0,8}")) {
        throw new IllegalArgumentException(property + ": " + word + " is not a number from 1 up");
      }
    }
    return words.isEmpty() ? usual : words.stream().map(Long::valueOf).toList();
  }

  private static List<String> words(String property) {
    return Pattern.compile("[,\\s]+")
        .splitAsStream(System.getProperty(property, ""))
        .filter(word -> !word.isEmpty())
        .distinct()
        .toList();
  }
}
