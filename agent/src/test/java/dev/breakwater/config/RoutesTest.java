package dev.breakwater.config;

import static dev.breakwater.config.Fixtures.url;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {

  @Test
  void aRouteHoldsItsTargetsWithTheirProviders() {
    Settings settings =
        Settings.parse(
            """
        provider.groq.api-key=k
        model.small.id=groq/Llama
        model.small.price.output=1
        model.big.id=openai/gpt-4o
        model.big.price.output=10
        route.r.match=openai/gpt-4o
        route.r.match-header=X-Step: Classify
        route.r.targets=openai/*, small
        route.r.strategy=cheapest
        route.r.max-price=12
        route.r.last-resort=Sorry.
        """);
    Provider groq =
        new Provider(
            "groq",
            "groq",
            url("https://api.groq.com/openai/v1"),
            Dialect.OPENAI,
            List.of("k"),
            Map.of());
    List<Route.Stop> targets =
        List.of(
            new Route.Stop(settings.providerAt(url("https://api.openai.com")), "*"),
            new Route.Stop(groq, "Llama"));
    assertThat(settings.routes())
        .containsExactly(
            new Route(
                "r",
                "openai",
                "gpt-4o",
                "x-step",
                "Classify",
                targets,
                Route.Strategy.CHEAPEST,
                12,
                "Sorry."));
  }

  @Test
  void theMostSpecificRouteComesFirst() {
    assertThat(
            Settings.parse(
                    """
        route.a.match=openai/*
        route.a.targets=openai/y
        route.b.match=openai/*
        route.b.match-header=x: 1
        route.b.targets=openai/y
        route.c.match=openai/x
        route.c.targets=openai/y
        route.d.match=openai/x
        route.d.match-header=x: 1
        route.d.targets=openai/y
        """)
                .routes())
        .extracting(Route::name)
        .containsExactly("d", "c", "b", "a");
  }

  @Test
  void aHostAndPortCanFallBackToItsOwnModelsAndToAnUnknownDialect() {
    Route route =
        Settings.parse(
                """
        hosts=127.0.0.1:8080
        provider.spare.url=http://box/v1
        route.r.match=127.0.0.1:8080/gpt-4o
        route.r.targets=127.0.0.1:8080/mini, spare/*
        """)
            .routes()
            .get(0);
    assertThat(route.provider()).isEqualTo("127.0.0.1:8080");
    assertThat(route.targets())
        .extracting(stop -> stop.provider().name())
        .containsExactly("127.0.0.1:8080", "spare");
    assertThat(route.maxPrice()).isInfinite();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "route.r.strategy=fastest|route.r.targets is missing",
        "route.r.targets=gpt-4o|a model label",
        "route.r.targets=openai/gpt-*|whole model name",
        "route.r.targets=grok/x|the nearest is groq",
        "route.r.targets=groq/x|set provider.groq.api-key",
        "route.r.targets=azure/x|set provider.azure.url",
        "route.r.targets=gemini/x;provider.gemini.api-key=k|provider.gemini.url=https://generativelanguage.googleapis.com/v1beta/openai",
        "route.r.targets=anthropic/x;provider.anthropic.api-key=k|provider.anthropic.url=https://api.anthropic.com/v1",
        "route.r.targets=a/x;provider.a.url=http://box:11434;provider.a.dialect=ollama|provider.a.url=http://box:11434/v1",
        "route.r.targets=openai/x;route.r.strategy=cheapest|openai/x has no price",
        "route.r.targets=openai/x;route.r.max-price=1|openai/x has no price",
        "route.r.targets=openai/x;route.s.match=OpenAI/*;route.s.last-resort=Sorry|the same calls as route.r"
      })
  void aRouteThatCouldNotWorkIsAFault(String lines, String cause) {
    assertThat(Fixtures.fault("route.r.match=openai/*\n" + lines.replace(';', '\n')))
        .contains(cause);
  }
}
