package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.LONG_AGO;
import static dev.breakwater.policy.Scheduler.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
  private static final String SUBJECT = "limit 0123456789ab https://host:443 a \"model\"\r\n";

  @Test
  void instantsCrossToAnotherClock() {
    var said = new News.Limit(2.5, 7, 9 * SECOND, 12 * SECOND, 0, LONG_AGO);
    Map<String, String> fields = new Report("a", 10 * SECOND, Map.of(SUBJECT, said)).write();
    assertThat(Report.read(new Board.Entry(fields, SECOND), 501 * SECOND).news())
        .containsExactly(
            Map.entry(SUBJECT, new News.Limit(2.5, 7, 499 * SECOND, 502 * SECOND, 0, LONG_AGO)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1 2",
        "a b c d e f",
        "-1 0 - - 0 -",
        "1 0 5 - 0 -",
        "1 0 - 9999999999999 0 -"
      })
  void aLineThatCannotBeReadVoidsItsReport(String line) {
    assertThat(Report.read(entry("1", SUBJECT, line), 0)).isNull();
  }

  @Test
  void anotherVersionIsCountedAndIgnored() {
    Peers peers = new Peers("self");
    peers.hear(List.of(entry("2", SUBJECT, "1 0 - - 0 -")), 0);
    assertThat(peers.count()).isZero();
    assertThat(peers.ignored()).isOne();
  }

  @Test
  void anUnknownKindOfSubjectIsPassedOver() {
    assertThat(Report.read(entry("1", "weather today", "fine"), 0).news()).isEmpty();
  }

  @Test
  void newsThatIsNotRepeatedExpires() {
    Peers peers = new Peers("self");
    peers.hear(List.of(entry("1", SUBJECT, "1 0 - - 0 -")), 0);
    assertThat(peers.on(SUBJECT, News.Limit.class)).containsOnlyKeys("a");
    peers.hear(List.of(), 4 * SECOND);
    assertThat(peers.on(SUBJECT, News.Limit.class)).isEmpty();
    assertThat(peers.count()).isOne();
    peers.hear(List.of(), 16 * SECOND);
    assertThat(peers.count()).isZero();
  }

  private static Board.Entry entry(String version, String subject, String line) {
    return new Board.Entry(Map.of("v", version, "jvm", "a", subject, line), 0);
  }
}
