package dev.breakwater.it.operating;

import java.util.Arrays;
import java.util.List;

/** The samples in Prometheus's text format. */
record Scrape(List<String> samples) {
  static Scrape of(String text) {
    return new Scrape(
        Arrays.stream(text.split("\n", -1))
            .filter(line -> line.startsWith("breakwater_"))
            .toList());
  }

  /** Sums the samples of this name that hold each of these pieces of text, such as labels. */
  double sum(String name, String... pieces) {
    return samples.stream()
        .filter(sample -> nameOf(sample).equals("breakwater_" + name))
        .filter(sample -> Arrays.stream(pieces).allMatch(sample::contains))
        .map(sample -> Double.parseDouble(sample.substring(sample.lastIndexOf(' '))))
        .reduce(Double::sum)
        .orElseThrow(() -> new AssertionError("No sample of " + name + Arrays.toString(pieces)));
  }

  List<String> names() {
    return samples.stream().map(Scrape::nameOf).distinct().toList();
  }

  private static String nameOf(String sample) {
    return sample.split("[{ ]", 2)[0];
  }
}
