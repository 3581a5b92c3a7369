package dev.breakwater.config;

import static dev.breakwater.config.Fixtures.fault;
import static dev.breakwater.config.Fixtures.faults;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {

  @Test
  void everyFaultIsListedWithItsPlaceAndRemedy() {
    assertThat(faults("retry.max-atempts=3\n\nretry.base-delay=250\nmode=on"))
        .containsExactly(
            "app.properties:1: retry.max-atempts: unknown key; the nearest valid key is retry.max-attempts",
            "app.properties:3: retry.base-delay: found \"250\" (the unit is missing); expected a duration, such as 250ms, 1.5s or 2m",
            "app.properties:4: mode: found \"on\"; expected one of enforce, observe, off");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "max-attempts=3|nearest valid key is retry.max-attempts",
        "provider.groq.retry.max-atempts=3|nearest valid key is provider.groq.retry.max-attempts",
        "provider.groq.base-url=https://a.example|nearest valid key is provider.groq.url",
        "provider.groq.base.url=https://a.example|provider name",
        "provider.groq.mode=off|unknown key",
        "provider.opnai.retry.budget=3|the nearest is openai",
        "provider.127.0.0.1:9.retry.budget=3|not a guarded host",
        "provider.api.openai.com:443.retry.budget=3|is named openai",
        "model.a.weight=3|expected model.a.id",
        "model.a.id=gpt-4o|expected provider/model",
        "model.a.id=openai/x;model.b.id=openai/x|the same model as model.a.id",
        "mode=off;MODE=observe|given twice with different values, also at app.properties:1",
        "mode=|empty",
        "retry.max-attempts=0|from 1",
        "retry.max-attempts=2.5|whole number",
        "retry.max-attempts=99999999999|the most is",
        "retry.multiplier=NaN|a number",
        "retry.max-delay=-1s|a duration",
        "retry.max-delay=9999999999h|the most is",
        "retry.statuses=200|from 400 to 599",
        "retry.statuses=504-502|backwards",
        "breaker.failure-rate=50|0.5 or 50%",
        "limit.tokens-per-minute=90,000|thousands or decimals",
        "limit.tokens-per-minute=90.000|thousands or decimals",
        "limit.max-waiting=1.000|thousands or decimals",
        "limit.max-replay-body=2GiB|the most is 1024MiB",
        "health.probe=ping|starts with /",
        "hosts=https://a.example|no scheme or path",
        "hosts=a.example:70000|a port",
        "hosts=*|*.suffix",
        "provider.a.url=a.example/v1|http://",
        "provider.groq.api-key=${GROQ_KEY}|GROQ_KEY is not set",
        "provider.groq.api-key=${GROQ_KEY|${NAME}",
        "provider.groq.api-key=Bearer abc|space",
        "provider.groq.api-key=a;provider.groq.api-key-file=b|keep one",
        "provider.groq.header.x-a=a\\r\\nb|one line",
        "provider.groq.header.x-a=a # b|put the value in quotes",
        "provider.groq.header.x(a)=b|header name",
        "provider.groq.header.Host=b|header name"
      })
  void aFaultNamesItsCause(String lines, String cause) {
    assertThat(fault(lines.replace(';', '\n'))).startsWith("app.properties:").contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "provider.groq.api-kye=canary",
        "provider.gorq.api-key=canary",
        "provider.groq.api-key=canary é",
        "provider.groq.api-key=\ncanary",
        "canary==",
        "Bearer canary",
        "sk-canary:x",
        "provider.groq.api-keycanary",
        "provider.groq.api-key-file=sk-canary",
        "provider.groq.dialect=sk-canary",
        "provider.groq.header.x=canary\\n",
        "provider.groq.header.sk-canary",
        "provider.a.url=ftp://me:canary@a.example",
        "provider.a.url=https://a.example/ ?key=canary",
        "mode=off \\\nprovider.groq.api-key=canary",
        "hosts=canary0123456789abcdef/",
        "route.a.match-header=canary"
      })
  void aFaultNeverShowsASecret(String text) {
    assertThat(faults(text)).isNotEmpty().noneMatch(fault -> Text.lower(fault).contains("canary"));
  }

  @Test
  void aFaultShowsAVariablesNameAndNotItsValue() {
    assertThat(Fixtures.load("mode=${KEY}", Map.of("KEY", "canary")).faults())
        .singleElement()
        .asString()
        .contains("${KEY}")
        .doesNotContain("canary");
  }

  @Test
  void nothingThatIsShownHoldsASecret() {
    Loaded loaded =
        Fixtures.load(
            """
        provider.a.url=https://me:canary@a.example/v1?key=canary
        provider.a.api-key=canary
        provider.a.header.x-token=canary
        health.probe=/ping?key=canary
        route.r.match=openai/*
        route.r.match-header=x-token: canary
        route.r.targets=a/*
        """,
            Map.of());
    Settings settings = Fixtures.settings(loaded);
    assertThat(settings.effective())
        .containsEntry("provider.a.header.x-token", "***")
        .containsEntry("provider.a.url", "https://a.example/v1?***");
    assertThat(loaded.notices()).singleElement().asString().contains("not sent");
    assertThat(
            List.of(settings.effective(), settings.providers(), settings.routes(), loaded.notices())
                .toString())
        .doesNotContain("canary");
  }

  @Test
  void theWrongFileAltogetherGivesABoundedReport() {
    assertThat(faults("colour=red\n".repeat(10_000)))
        .hasSize(201)
        .last()
        .asString()
        .contains("stopped after 200");
  }
}
