package dev.breakwater.config;

import static dev.breakwater.config.Fixtures.url;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProvidersTest {

  private final Settings defaults = Settings.parse("");

  @ParameterizedTest
  @CsvSource({
    "api.openai.com, openai",
    "eu.api.openai.com, openai",
    "API.OpenAI.com., openai",
    "shop.openai.azure.com, azure",
    "shop.services.ai.azure.com, azure",
    "api.anthropic.com, anthropic",
    "generativelanguage.googleapis.com, gemini",
    "europe-west4-aiplatform.googleapis.com, vertex",
    "aiplatform.eu.rep.googleapis.com, vertex",
    "bedrock-runtime.us-east-1.amazonaws.com, bedrock",
    "bedrock-runtime-fips.us-east-1.amazonaws.com, bedrock",
    "bedrock-mantle.us-east-1.api.aws, bedrock",
    "api.x.ai, xai",
    "api.together.xyz, together",
    "api.cohere.ai, cohere",
    "api.holysheep.ai, holysheep"
  })
  void builtInHostsAreGuardedUnderTheirVendorsName(String host, String name) {
    assertThat(defaults.guards(host, 443)).isTrue();
    assertThat(defaults.providerAt(url("https://" + host + "/v1")).name()).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ".",
        "ai",
        "openai.com",
        "xapi.openai.com",
        "api.openai.com.example",
        "openai.azure.com",
        "shop.azure-api.net",
        "storage.googleapis.com",
        "s3.us-east-1.amazonaws.com",
        "bedrock-runtime.s3.us-east-1.amazonaws.com",
        "bedrock-runtime.amazonaws.com",
        "localhost"
      })
  void lookalikesAreNotGuarded(String host) {
    assertThat(defaults.guards(host, 443)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "llm, 1, true",
    "box, 8080, true",
    "box, 8081, false",
    "a.b.io, 1, true",
    "io, 1, false",
    "::1, 9, true",
    "::1, 10, false",
    "spare.example, 443, true",
    "spare.example, 80, false",
    "api.openai.com, 443, false"
  })
  void aHostListReplacesTheBuiltInOneButNotProviderUrls(String host, int port, boolean guarded) {
    assertThat(
            Settings.parse(
                    "hosts=llm, box:8080, *.io, [::1]:9\nprovider.a.url=https://spare.example")
                .guards(host, port))
        .isEqualTo(guarded);
  }

  @Property(tries = 300, seed = "3")
  void guardingAgreesWithAPlainComparison(
      @ForAll("hosts") String exact,
      @ForAll("hosts") String suffix,
      @ForAll("hosts") String other) {
    Settings settings = Settings.parse("hosts=" + exact + ", *." + suffix);
    for (String host : List.of(exact, suffix, other, other + suffix, other + "." + suffix)) {
      assertThat(settings.guards(host.toUpperCase(Locale.ROOT) + ".", 80))
          .isEqualTo(host.equals(exact) || host.endsWith("." + suffix));
    }
  }

  @Provide
  Arbitrary<String> hosts() {
    return Arbitraries.strings()
        .withChars("ab1")
        .ofMinLength(1)
        .ofMaxLength(3)
        .list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .map(labels -> String.join(".", labels));
  }

  @ParameterizedTest
  @CsvSource({
    "http://box/v1/chat, a",
    "http://box/v1/b/chat, b",
    "http://box/v1/bb, a",
    "http://box/other, a",
    "http://box:81/v1, box:81",
    "http://[::1]:9/, [::1]:9",
    "https://api.groq.com/openai/v1/x, c"
  })
  void theLongestBaseThatFitsNamesTheProvider(String address, String name) {
    Settings settings =
        Settings.parse(
            "provider.a.url=http://box/v1\nprovider.b.url=http://box/v1/b\nprovider.c.url=https://api.groq.com/openai/v1");
    assertThat(settings.providerAt(url(address)).name()).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "a, https://generativelanguage.googleapis.com/v1beta, gemini, GEMINI",
    "a, https://generativelanguage.googleapis.com/v1beta/openai/, gemini, OPENAI",
    "a, https://api.anthropic.com/v1, anthropic, OPENAI",
    "a, https://api.anthropic.com, anthropic, ANTHROPIC",
    "a, https://api.deepseek.com/anthropic, deepseek, ANTHROPIC",
    "anthropic, http://box/v1, anthropic, ANTHROPIC",
    "a, http://box/v1, '',"
  })
  void theUrlTellsVendorAndDialect(String name, String address, String vendor, Dialect dialect) {
    assertThat(Settings.parse("provider." + name + ".url=" + address).providers())
        .singleElement()
        .returns(vendor, Provider::vendor)
        .returns(dialect, Provider::dialect);
  }
}
