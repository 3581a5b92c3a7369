package dev.breakwater.it.storms;

import dev.breakwater.it.storms.app.Ask;
import dev.breakwater.it.storms.app.Ask.Kind;
import dev.breakwater.it.storms.app.Done;
import java.util.List;
import java.util.stream.Stream;

/** All that happened in one run: the calls as the app saw them, and the providers' requests. */
record Trace(List<Done> done, List<Hit> primary, List<Hit> spare) {
  /** A request, when it arrived, and the status of its reply. */
  record Hit(Ask ask, double second, int status) {}

  /** The calls that were meant for the provider in the storm. */
  Stream<Done> calls() {
    return done.stream().filter(d -> d.ask().kind() != Kind.LOCAL && d.ask().kind() != Kind.DIRECT);
  }

  Stream<Done> calls(Kind kind) {
    return done.stream().filter(call -> call.ask().kind() == kind);
  }

  Stream<Done> callsMadeIn(Span span) {
    return calls().filter(call -> span.contains(call.start()));
  }

  Stream<Hit> hits(int status) {
    return primary.stream().filter(hit -> hit.status() == status);
  }

  Stream<Hit> hitsIn(Span span) {
    return primary.stream().filter(hit -> span.contains(hit.second()));
  }
}
