package dev.breakwater.micro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.breakwater.config.Provider;
import dev.breakwater.config.Settings;
import dev.breakwater.dialect.Intent;
import dev.breakwater.dialect.Rewrite;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import dev.breakwater.it.cost.app.Samples;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The jobs that grow with their input. */
@State(Scope.Thread)
public class Sizes {
  private static final String EVENT =
      """
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1700000000,\
      "model":"main","choices":[{"index":0,"delta":{"content":" word"},"finish_reason":null}]}

      """;
  private static final String VECTOR =
      "{\"object\":\"embedding\",\"embedding\":[" + "-0.012345678,".repeat(1535) + "0.1]}";
  private static final String IMAGE =
      """
      {"messages":[{"role":"user","content":[{"type":"image_url",\
      "image_url":{"url":"data:image/png;base64,%s"}}]}],"model":"main"}""";

  @Param({"1", "10"})
  public int scale;

  private final byte[] shortChat = Samples.chat(2048, true).getBytes(UTF_8);
  private final byte[] shortInput = "{\"model\":\"main\",\"input\":\"Hi\"}".getBytes(UTF_8);
  private final InMemory chats = new InMemory(Samples.PATH, "application/json", Decision.ANSWER);
  private InMemory streams;
  private InMemory vectors;
  private byte[] imagePrompt;
  private Request longChat;
  private Intent intent;
  private Provider from;
  private Provider to;

  @Setup
  public void prepare() {
    String events = EVENT.repeat(1000 * scale) + "data: [DONE]\n\n";
    streams = new InMemory(Samples.PATH, "text/event-stream", events.getBytes(UTF_8));
    String data = "{\"data\":[" + (VECTOR + ",").repeat(50 * scale - 1) + VECTOR + "]}";
    vectors = new InMemory("/v1/embeddings", "application/json", data.getBytes(UTF_8));
    imagePrompt = IMAGE.formatted("iVBORw0KGg".repeat(300_000 * scale)).getBytes(UTF_8);

    byte[] body = Samples.chat(100_000 * scale, false).getBytes(UTF_8);
    longChat = new Request("POST", InMemory.url(Samples.PATH), InMemory.REQUEST_HEADERS, body);
    intent = Intent.of(longChat);
    Settings settings = Settings.parse("provider.spare.url=https://spare.example/v1");
    from = settings.providerAt(longChat.url());
    to = settings.providerAt(new Url("https", "spare.example", 443, Samples.PATH, null));
  }

  @Benchmark
  public Request rewrite() {
    return requireNonNull(Rewrite.to(longChat, intent, from, to, "other", "sk-spare"));
  }

  @Benchmark
  public int stream() throws Exception {
    return streams.call(shortChat);
  }

  @Benchmark
  public int embeddings() throws Exception {
    return vectors.call(shortInput);
  }

  @Benchmark
  public byte[] copy() {
    return imagePrompt.clone();
  }

  @Benchmark
  public int image() throws Exception {
    return chats.call(imagePrompt);
  }
}
