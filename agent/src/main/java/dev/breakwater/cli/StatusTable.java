package dev.breakwater.cli;

import dev.breakwater.observe.FleetStatus;
import dev.breakwater.observe.Status;
import dev.breakwater.route.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A status for a terminal. */
final class StatusTable {
  private static final int MOST_CHANGES = 10;
  private static final List<String> HEADINGS =
      List.of(
          "TARGET",
          "STATE",
          "HEALTH",
          "CALLS",
          "SAVED",
          "FAILED",
          "ATTEMPTS",
          "WAITING",
          "ANSWER",
          "COST",
          "LAST FAILURE");

  private StatusTable() {}

  static String of(Status status) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Breakwater "
            + status.version()
            + ", mode "
            + status.mode()
            + ", "
            + (status.healthy() ? "healthy" : "NOT HEALTHY"));
    status.clients().forEach((client, state) -> lines.add("Client " + client + ": " + state));
    status
        .unprotected()
        .forEach(name -> lines.add("Open with no fallback: " + Target.printable(name)));
    status.drills().forEach(drill -> lines.add("DRILL: " + drill));
    status.settingsFaults().forEach(fault -> lines.add("Settings refused: " + fault));
    if (status.fleet() != null) {
      lines.addAll(fleet(status.fleet()));
    }
    Status.WouldHave wouldHave = status.totals().wouldHave();
    if (status.mode().equals("observe")) {
      lines.add(
          "Would have retried "
              + wouldHave.retried()
              + ", held or refused "
              + wouldHave.heldOrRefused()
              + ", rerouted "
              + wouldHave.rerouted());
    }
    lines.add("");
    List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
    status.targets().forEach(target -> rows.add(row(target)));
    lines.addAll(aligned(rows));
    if (status.targetsNotShown() > 0) {
      lines.add("and " + status.targetsNotShown() + " more");
    }
    if (!status.changes().isEmpty()) {
      lines.add("");
      lines.addAll(
          aligned(status.changes().stream().limit(MOST_CHANGES).map(StatusTable::row).toList()));
    }
    return String.join(System.lineSeparator(), lines) + System.lineSeparator();
  }

  private static List<String> fleet(FleetStatus fleet) {
    List<String> lines = new ArrayList<>();
    String state = fleet.connected() ? "JVMs: " + fleet.jvms() : "ALONE: " + fleet.problem();
    long ignored = fleet.ignoredEntries();
    lines.add(
        "Fleet "
            + fleet.name()
            + ", "
            + state
            + (ignored == 0 ? "" : ", entries ignored: " + ignored));
    for (FleetStatus.Share share : fleet.shares()) {
      double pace = share.callsPerSecond();
      lines.add(
          String.format(
                  Locale.ROOT,
                  "Share of %s (credential %s): %.0f%% among %d JVMs",
                  Target.printable(share.target()),
                  share.credential(),
                  100 * share.share(),
                  share.jvms())
              + (pace == 0 ? "" : String.format(Locale.ROOT, ", %.1f calls/s", pace)));
    }
    return lines;
  }

  private static List<String> row(Status.TargetStatus target) {
    Status.Traffic traffic = target.traffic();
    double answer = target.usualAnswerSeconds();
    return List.of(
        Target.printable(target.name()) + (target.inference() ? "" : " (other calls)"),
        target.inference() ? target.state() : "-",
        target.health(),
        Long.toString(traffic.calls()),
        Long.toString(traffic.savedCalls()),
        Long.toString(traffic.failedCalls()),
        Long.toString(traffic.attempts()),
        Integer.toString(target.waitingCalls()),
        answer == 0 ? "-" : Math.round(answer * 1000) + "ms",
        traffic.cost() == 0 ? "-" : String.format(Locale.ROOT, "%.4f", traffic.cost()),
        Objects.requireNonNullElse(target.lastFailure(), "-"));
  }

  private static List<String> row(Status.Change change) {
    return List.of(
        change.time(),
        Target.printable(change.target()),
        change.from() + " -> " + change.to(),
        change.cause());
  }

  private static List<String> aligned(List<List<String>> rows) {
    StringBuilder format = new StringBuilder();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      format.append("%-").append(width + 2).append('s');
    }
    return rows.stream()
        .map(row -> format.toString().formatted(row.toArray()).stripTrailing())
        .toList();
  }
}
