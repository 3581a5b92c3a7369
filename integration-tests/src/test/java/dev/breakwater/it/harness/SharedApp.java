package dev.breakwater.it.harness;

import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test class whose {@link Scenario}s share one forked app, checked for leaks at the end. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(Stage.class)
public interface SharedApp {
  Client client();
}
