package dev.breakwater.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.breakwater.it.cost.app.Samples;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** All that the core does for a call that succeeds, from capture to the last byte of the answer. */
@State(Scope.Thread)
public class Decision {
  static final byte[] ANSWER =
      """
      {"id":"chatcmpl-1","object":"chat.completion","created":1700000000,"model":"main",\
      "choices":[{"index":0,"message":{"role":"assistant","content":"%s","refusal":null},\
      "logprobs":null,"finish_reason":"stop"}],\
      "usage":{"prompt_tokens":500,"completion_tokens":60,"total_tokens":560}}"""
          .formatted("word ".repeat(60))
          .getBytes(UTF_8);

  private final InMemory provider = new InMemory(Samples.PATH, "application/json", ANSWER);
  private final byte[] small = Samples.chat(2048, false).getBytes(UTF_8);
  private final byte[] large = Samples.chat(1 << 20, false).getBytes(UTF_8);
  private final JsonFactory jackson = new JsonFactory();

  @Benchmark
  public int small() throws Exception {
    return provider.call(small);
  }

  @Benchmark
  public int large() throws Exception {
    return provider.call(large);
  }

  @Benchmark
  public Object copyAndJacksonSkip() throws IOException {
    try (JsonParser parser = jackson.createParser(large.clone())) {
      parser.nextToken();
      return parser.skipChildren().currentToken();
    }
  }
}
