package dev.breakwater.it.operating;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.util.stream.Stream;

/** What came of {@code java -jar breakwater.jar ...}. */
record Command(int exit, String out, String err) {
  static Command run(Object... arguments) {
    Stream<Object> all = Stream.concat(Stream.of("-jar", Jvm.AGENT), Stream.of(arguments));
    try (Fork fork =
        new Jvm("Command").withoutAgent().start(all.map(String::valueOf).toArray(String[]::new))) {
      return new Command(fork.awaitExit(), fork.stdout(), fork.stderr());
    }
  }

  /** Its output, provided that it succeeded and had no complaint. */
  String succeeded() {
    if (exit != 0 || !err.isEmpty()) {
      throw new AssertionError(this);
    }
    return out;
  }

  /** Its complaint, provided that it failed and printed nothing else. */
  String failed() {
    if (exit != 1 || !out.isEmpty()) {
      throw new AssertionError(this);
    }
    return err;
  }
}
