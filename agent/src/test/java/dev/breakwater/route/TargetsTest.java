package dev.breakwater.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.call.Guard;
import dev.breakwater.config.Settings;
import dev.breakwater.http.Url;
import dev.breakwater.sim.VirtualTime;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TargetsTest {
  private static final Url URL = new Url("https", "api.openai.com", 443, "/v1", null);

  private final Guard guard =
      new Guard(Settings.parse(""), new VirtualTime(), new SplittableRandom(1), event -> {});

  @Test
  void aFloodOfModelNamesIsBoundedAndSparesATargetInUse() {
    Targets targets = guard.targets();
    Target inUse = targets.of("openai", URL, "real", true, 0);
    targets.of("openai", URL, "real", true, 1);
    for (int i = 0; i < 100_000; i++) {
      targets.of("openai", URL, "made-up-" + i, true, i);
    }
    assertThat(targets.all()).hasSizeLessThanOrEqualTo(Targets.MOST_TARGETS).contains(inUse);
  }
}
