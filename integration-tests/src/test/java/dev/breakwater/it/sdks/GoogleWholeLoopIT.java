package dev.breakwater.it.sdks;

import org.junit.jupiter.api.Tag;

@Tag("matrix")
class GoogleWholeLoopIT extends GoogleIT {

  @Override
  public int repeatsToWatch() {
    return Integer.MAX_VALUE;
  }
}
