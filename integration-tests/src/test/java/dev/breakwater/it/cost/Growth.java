package dev.breakwater.it.cost;

/** A table of jobs, each at two sizes. Ten times the size may cost about ten times as much. */
final class Growth {
  private static final double ABOUT_TEN = 12;

  private final Table table = new Table("Job", "Small", "Ten times larger", "Ratio, at most 12");

  void add(String job, double smallNanos, double largeNanos) {
    table.row(
        job,
        Table.time(smallNanos),
        Table.time(largeNanos),
        Table.ratio(largeNanos, smallNanos, ABOUT_TEN));
  }

  /** A row that shows what the machine itself does at these sizes, and so has no verdict. */
  void compareWith(String job, double smallNanos, double largeNanos) {
    table.row(
        job, Table.time(smallNanos), Table.time(largeNanos), Table.ratio(largeNanos, smallNanos));
  }

  @Override
  public String toString() {
    return table.toString();
  }
}
