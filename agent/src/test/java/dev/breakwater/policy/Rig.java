package dev.breakwater.policy;

import dev.breakwater.config.Policies;
import dev.breakwater.config.Settings;
import dev.breakwater.sim.VirtualTime;
import java.util.ArrayList;
import java.util.List;

/** A gate on a virtual clock, and shorthand for what calls do to it. */
final class Rig implements Ticket.Holder {
  final VirtualTime time = new VirtualTime();
  final List<BreakerChange> changes = new ArrayList<>();
  final Gate gate;

  Rig(String settings) {
    gate = new Gate(policies(settings), time, changes::add);
  }

  static Policies policies(String settings) {
    return Settings.parse(settings).policies("p", "m");
  }

  Ticket enter() {
    return enter(1, 60);
  }

  Ticket enter(long credential, double mayWaitSeconds) {
    long now = time.now();
    Ticket ticket = new Ticket(this, credential, now, now + VirtualTime.nanos(mayWaitSeconds), 0);
    gate.enter(ticket, now);
    return ticket;
  }

  void succeed(Ticket ticket) {
    time.advance(0.001);
    gate.succeeded(ticket, -1, -1, time.now());
  }

  void fail(Ticket ticket) {
    time.advance(0.001);
    gate.failed(ticket, time.now());
  }

  void failInARow(int times) {
    for (int i = 0; i < times; i++) {
      fail(enter());
    }
  }

  @Override
  public boolean takeSeat() {
    return true;
  }

  @Override
  public void wake() {
    // Tests read each ticket's state instead.
  }
}
