package dev.breakwater.dialect;

import static dev.breakwater.dialect.Fixtures.lines;
import static dev.breakwater.dialect.Fixtures.post;
import static dev.breakwater.dialect.Fixtures.url;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.config.Dialect;
import dev.breakwater.config.Provider;
import dev.breakwater.http.Request;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RewriteTest {

  private static final String CHAT = "/v1/chat/completions";
  private static final String BODY = "{\"model\":\"a\"}";
  private static final Provider HOME = provider("home", "", "/v1", null);
  private static final Provider SPARE = provider("spare", "", "http://127.0.0.1:2/v1", null);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /v1/chat/completions | | /openai/v1 | /openai/v1/chat/completions | authorization: Bearer k | b
          /chat/completions | | '' | /v1/chat/completions | authorization: Bearer k | b
          /v1/responses | azure | /openai/v1 | /openai/v1/responses | api-key: k | b
          /v1/chat/completions | azure | '' | /openai/v1/chat/completions | api-key: k | b
          /v1/chat/completions | | /openai/deployments/x | /openai/deployments/b/chat/completions?api-version=2024-10-21 | api-key: k | b
          /v1/chat/completions | azure | /openai?api-version=7 | /openai/deployments/b/chat/completions?api-version=7 | api-key: k | b
          /openai/deployments/a/chat/completions?api-version=5 | azure | '' | /openai/deployments/b/chat/completions?api-version=5 | api-key: k | b
          /openai/deployments/a/chat/completions?api-version=5 | azure | /openai/v1 | /openai/v1/chat/completions | api-key: k | b
          /openai/deployments/a/chat/completions?api-version=5 | | /v1 | /v1/chat/completions | authorization: Bearer k | b
          /v1/messages?beta=true | | /anthropic | /anthropic/v1/messages?beta=true | x-api-key: k | b
          /v1/messages | anthropic | /v1 | /v1/messages | x-api-key: k | b
          /v1/models/a:streamGenerateContent?key=s&alt=sse | | '' | /v1beta/models/b:streamGenerateContent?alt=sse | x-goog-api-key: k | a
          /v1/models/a:generateContent | vertex | /v1/projects/p/locations/l | /v1/projects/p/locations/l/publishers/google/models/b:generateContent | x-goog-api-key: k | a
          /model/a/converse | | '' | /model/b/converse | authorization: Bearer k | a
          /api/chat | | /api | /api/chat | authorization: Bearer k | b
          /v2/chat | | /v2 | /v2/chat | authorization: Bearer k | b
          """)
  void movesTheOperationOntoTheOtherBase(
      String from, String vendor, String base, String to, String credential, String bodyModel) {
    Provider spare = provider("spare", vendor, "http://127.0.0.1:2" + base, null);
    Request moved = rewrite(post(from, BODY), spare, "b", "k");
    assertThat(moved.url().full()).isEqualTo("http://127.0.0.1:2" + to);
    assertThat(lines(moved.headers())).containsExactly(credential);
    assertThat(moved.body()).asString(UTF_8).isEqualTo("{\"model\":\"" + bodyModel + "\"}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { "n":1} | {"model":"a", "n":1}
          { }      | {"model":"a" }
          """)
  void aDeploymentsNameMovesIntoTheBody(String body, String expected) {
    Request request = post("/openai/deployments/a/chat/completions", body);
    assertThat(rewrite(request, SPARE, "a", "k").body()).asString(UTF_8).isEqualTo(expected);
  }

  @Test
  void plantedSecretsNeverTravel() {
    String headers =
        "Authorization: Bearer SECRET & x-api-key: SECRET & api-key: SECRET"
            + " & x-goog-api-key: SECRET & Cookie: a=SECRET & OpenAI-Organization: SECRET"
            + " & Proxy-Authorization: SECRET & X-Company-Token: SECRET & Host: SECRET"
            + " & Content-Length: 13 & Content-Type: application/json";
    Request request = post("/SECRET" + CHAT + "?key=SECRET&token=SECRET", headers, BODY);
    Request moved = rewrite(request, SPARE, "b", null);
    assertThat(moved.url().full()).isEqualTo("http://127.0.0.1:2" + CHAT);
    assertThat(lines(moved.headers())).containsExactly("Content-Type: application/json");
  }

  @Test
  void theSameProviderKeepsTheAppsCredentialUnlessGivenAKey() {
    Request request =
        post(
            "/v1/models/a:generateContent?key=app&x=1",
            "Authorization: app & X-Tag: t & Content-Length: 2",
            "{}");
    Request kept = rewrite(request, HOME, "b/../c?d", null);
    assertThat(kept.url()).isEqualTo(url("/v1/models/b%2F..%2Fc%3Fd:generateContent?key=app&x=1"));
    assertThat(lines(kept.headers())).containsExactly("Authorization: app", "X-Tag: t");
    Request rekeyed = rewrite(request, HOME, "a", "k");
    assertThat(rekeyed.url()).isEqualTo(url("/v1/models/a:generateContent?x=1"));
    assertThat(lines(rekeyed.headers())).containsExactly("X-Tag: t", "x-goog-api-key: k");
  }

  @Test
  void aProvidersKeyAndHeadersGoOnlyToItsOwnOrigin() {
    Provider home = new Provider("home", "", url("/v1"), null, List.of(), Map.of("x-team", "t"));
    Request regional = post("http://127.0.0.1:3" + CHAT, "Authorization: app", BODY);
    Request withAppsKey = rewrite(regional, home, "b", null);
    assertThat(withAppsKey.url()).isEqualTo(regional.url());
    assertThat(lines(withAppsKey.headers())).containsExactly("Authorization: app");
    Request withOurKey = rewrite(regional, home, "b", "k");
    assertThat(withOurKey.url()).isEqualTo(url(CHAT));
    assertThat(lines(withOurKey.headers())).containsExactly("authorization: Bearer k", "x-team: t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /v1/embeddings | | {"model":"a"}
          /v1/files | | {"model":"a"}
          /v1/messages | | {"model":"a"}
          /v1/responses | | {"model":"a","previous_response_id":"r"}
          /v1/chat/completions | Authorization: AWS4-HMAC-SHA256 Credential=A/1 | {"model":"a"}
          /v1/chat/completions | | {"model":"a"
          /v1/chat/completions | | [{"model":"a"}]
          /v1/chat/completions | | {"model":"a","model":"c"}
          """)
  void refusesWhatCannotOrMustNotMove(String path, String headers, String body) {
    Provider spare = provider("spare", "", "http://127.0.0.1:2/v1", Dialect.OPENAI);
    assertThat(rewrite(post(path, headers, body), spare, "b", "k")).isNull();
  }

  @Test
  void anEmbeddingMovesWithItsModel() {
    assertThat(rewrite(post("/v1/embeddings", BODY), SPARE, "a", "k").url())
        .isEqualTo(url("http://127.0.0.1:2/v1/embeddings"));
  }

  @ParameterizedTest
  @CsvSource({
    ", /v1, models, /v1/models, authorization: Bearer k",
    "OPENAI, /v1, /health?deep=1, /health?deep=1, authorization: Bearer k",
    "OPENAI, /openai/deployments/d, models, /openai/v1/models, api-key: k",
    "ANTHROPIC, /v1, models, /v1/models, anthropic-version: 2023-06-01",
    "GEMINI, /v1beta, models, /v1beta/models, x-goog-api-key: k",
    "OLLAMA, /, models, /api/tags, authorization: Bearer k"
  })
  void anUnbilledProbeIsAGet(
      Dialect dialect, String base, String probe, String url, String header) {
    Request request = HealthProbe.of(provider("p", "", base, dialect), "k", probe, "m");
    assertThat(request.method()).isEqualTo("GET");
    assertThat(request.url()).isEqualTo(url(url));
    assertThat(lines(request.headers())).contains(header);
  }

  @ParameterizedTest
  @EnumSource(Dialect.class)
  void aCompletionProbeIsAShortChat(Dialect dialect) {
    Intent intent =
        Intent.of(HealthProbe.of(provider("p", "", "/", dialect), null, "completion", "m\"1"));
    assertThat(intent.dialect()).isEqualTo(dialect);
    assertThat(intent.model()).isEqualTo("m\"1");
    assertThat(intent.plainChat() && !intent.streaming()).isTrue();
    assertThat(intent.maxOutputTokens()).isEqualTo(16);
  }

  private static Request rewrite(Request request, Provider to, String model, String apiKey) {
    return Rewrite.to(request, Intent.of(request), HOME, to, model, apiKey);
  }

  private static Provider provider(String name, String vendor, String base, Dialect dialect) {
    return new Provider(
        name, vendor == null ? "" : vendor, url(base), dialect, List.of(), Map.of());
  }
}
