package dev.breakwater.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedisUrlTest {
  @ParameterizedTest
  @CsvSource({
    "redis://my_cache, false, my_cache, 6379, 0, , ",
    "REDISS://:hunter2@Cache:6380/, true, cache, 6380, 0, , hunter2",
    "redis://hunter2@cache/3, false, cache, 6379, 3, , hunter2",
    "redis://app:a+b/c=@d:e%25@[::1]:7000, false, ::1, 7000, 0, app, a+b/c=@d:e%"
  })
  void readsTheUsualForms(
      String text, boolean tls, String host, int port, int database, String user, String password) {
    assertThat(Settings.parse("fleet.url=" + text).fleetUrl())
        .isEqualTo(new RedisUrl(tls, host, port, database, user, password));
  }

  @Test
  void thePasswordIsMasked() {
    assertThat(Settings.parse("fleet.url=rediss://app:hunter2@cache/1").effective())
        .containsEntry("fleet.url", "rediss://***@cache:6379/1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://:hunter2@cache",
        "redis://app:hunter2",
        "redis://:hunter2@",
        "redis://:hunter2%@cache",
        "redis://cache/0?password=hunter2"
      })
  void aBadUrlIsRefusedWithoutBeingShown(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Settings.parse("fleet.url=" + text))
        .withMessageContaining("expected a redis:// or rediss:// URL")
        .withMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "fleet.url=off", "fleet.url=redis://cache\nmode=off"})
  void thereIsNoFleetUnlessItIsOn(String settings) {
    assertThat(Settings.parse(settings).fleetUrl()).isNull();
  }
}
