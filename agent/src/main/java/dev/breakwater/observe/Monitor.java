package dev.breakwater.observe;

import dev.breakwater.call.Guard;
import dev.breakwater.config.Mode;
import dev.breakwater.log.Log;
import dev.breakwater.observe.admin.AdminPort;
import dev.breakwater.observe.jmx.Beans;
import dev.breakwater.threads.AgentThreads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings the log, JMX and the admin port up to date with the {@link Ledger}, on the housekeeping
 * thread. Touching SLF4J or JMX fixes how they are set up, so both wait until the app is running.
 */
public final class Monitor {
  private static final String JMX = "java.management";

  private final Guard guard;
  private final Ledger ledger;
  private final Installation installation;
  private final Journal journal;
  private final Summaries summaries;
  private final Snapshots snapshots;
  private @Nullable AdminPort admin;
  private @Nullable Beans beans;
  private boolean started;

  public Monitor(Guard guard, Ledger ledger, Installation installation) {
    this.guard = guard;
    this.ledger = ledger;
    this.installation = installation;
    this.journal = new Journal(ledger);
    this.summaries = new Summaries(ledger);
    this.snapshots = new Snapshots(guard, ledger, journal, installation);
  }

  public void tend(boolean appIsRunning) {
    boolean starting = appIsRunning && !started;
    started |= appIsRunning;
    if (starting) {
      startLog();
    }
    long now = guard.scheduler().now();
    List<Transition> news = journal.catchUp(now);
    summaries.reportIfDue(now, guard.settings().drills());
    if (admin == null && guard.settings().adminPort() > 0) {
      admin = new AdminPort(snapshots, guard.scheduler());
    }
    if (admin != null) {
      admin.tend(guard.settings());
    }
    if (starting) {
      Modules.noteIfAbsent("jdk.jfr", "JFR events are");
      Modules.noteIfAbsent(JMX, "JMX is");
    }
    if (beans == null && Modules.isPresent(JMX) && (started || isOffInAnAppWithJmx())) {
      beans = new Beans(snapshots, installation);
    }
    if (beans != null) {
      beans.tend(ledger.targetsEver(), news, ledger.appLoader());
    }
  }

  /** Gives up the port and the beans, until the next {@link #tend}. */
  public void withdraw() {
    lastWords();
    if (admin != null) {
      admin.close();
    }
    if (beans != null) {
      beans.unregisterAll();
    }
  }

  /** An agent that is off sees no guarded call, and must still be there to be reloaded. */
  private boolean isOffInAnAppWithJmx() {
    return guard.settings().mode() == Mode.OFF && Beans.isJmxInUse();
  }

  private void startLog() {
    AppLog log = new AppLog(ledger::appLoader);
    Runnable atExit =
        () -> {
          lastWords();
          log.flush();
        };
    try {
      Runtime.getRuntime().addShutdownHook(new AgentThreads("exit").newThread(atExit));
      Log.redirect(log);
    } catch (IllegalStateException alreadyEnding) {
      lastWords();
    }
  }

  private void lastWords() {
    journal.catchUp(guard.scheduler().now());
    summaries.report(guard.settings().drills());
  }
}
