package dev.breakwater.policy;

/** Turns the size of a prompt into the tokens that it will cost, learning from real usage. */
final class TokenEstimator {
  private static final double MEMORY = 0.9;

  private final Average output = new Average(0.1);
  private double estimated = 1;
  private double counted = 1;

  double cost(Ticket ticket) {
    long expectedOutput =
        ticket.maxOutputTokens > 0 ? Math.min(ticket.maxOutputTokens, output.get()) : output.get();
    return ticket.promptTokens * counted / estimated + expectedOutput;
  }

  void learn(Ticket ticket, long inputTokens, long outputTokens) {
    estimated = estimated * MEMORY + Math.max(1, ticket.promptTokens);
    counted = counted * MEMORY + Math.max(1, inputTokens);
    output.add(outputTokens);
  }
}
