package dev.breakwater.demo.shop;

import java.util.List;

/** One call to a model. Its prompt includes the results of the steps that it needs. */
record Step(String name, String model, String instruction, List<Step> needs) {
  private static final Step CLASSIFY =
      new Step("classify", "small", "Name the topic of the question in one word.", List.of());
  private static final Step RETRIEVE =
      new Step("retrieve", "small", "Quote the shop's policy on this topic.", List.of(CLASSIFY));
  static final Step ANSWER =
      new Step("answer", "large", "Answer the customer from the policy.", List.of(RETRIEVE));
  private static final Step SUGGEST =
      new Step("suggest", "small", "Suggest a product that fits the topic.", List.of(CLASSIFY));

  /** Each step comes after those that it needs. */
  static final List<Step> ALL = List.of(CLASSIFY, RETRIEVE, ANSWER, SUGGEST);
}
