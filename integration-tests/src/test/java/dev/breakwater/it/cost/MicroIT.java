package dev.breakwater.it.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class MicroIT {
  /** Maven does not compile them, so nothing else would tell that a change has broken them. */
  @Test
  void theJmhBenchmarksCompileAgainstTheAgent() throws IOException {
    assertThat(Micro.compile().get(0).resolve("META-INF/BenchmarkList"))
        .content()
        .contains("Decision", "Admission", "OtherHost", "Sizes");
  }
}
