package dev.breakwater.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;

/** The streams in the test resources, written after the providers' documented formats. */
public final class SampleStreams {

  /**
   * One stream, and what is in it.
   *
   * @param path of a request that it answers, query included
   * @param outputs events that carry output
   * @param failureStatus of the error in it; 0 if it ends well
   * @param usage null if it reports none
   */
  public record Sample(String file, String path, int outputs, int failureStatus, Usage usage) {

    public String requestBody() {
      return "{\"model\":\"m\",\"stream\":true}";
    }

    public String contentType() {
      return switch (file.substring(file.lastIndexOf('.'))) {
        case ".sse" -> "text/event-stream; charset=utf-8";
        case ".ndjson" -> "application/x-ndjson";
        case ".frames" -> "application/vnd.amazon.eventstream";
        default -> "application/json";
      };
    }

    public boolean isText() {
      return !file.endsWith(".frames");
    }

    public byte[] bytes() {
      try (InputStream in = SampleStreams.class.getResourceAsStream("/streams/" + file)) {
        String text = new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        return isText() ? text.getBytes(UTF_8) : frames(text);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** The same stream with other line ends. A binary one has none. */
    public byte[] withLineEnds(String lineEnd) {
      return isText() ? new String(bytes(), UTF_8).replace("\n", lineEnd).getBytes(UTF_8) : bytes();
    }

    @Override
    public String toString() {
      return file;
    }
  }

  private static final String CHAT = "/v1/chat/completions";
  private static final String GEMINI = "/v1beta/models/m:streamGenerateContent";
  private static final Usage USAGE = new Usage(12, 7);

  private SampleStreams() {}

  public static List<Sample> all() {
    return List.of(
        new Sample("openai-chat.sse", CHAT, 2, 0, USAGE),
        new Sample("openai-tools.sse", CHAT, 2, 0, null),
        new Sample("openai-two-choices.sse", CHAT, 2, 0, null),
        new Sample("azure-chat.sse", "/openai/deployments/m/chat/completions", 2, 0, null),
        new Sample("deepseek-reasoning.sse", CHAT, 2, 0, USAGE),
        new Sample("deepseek-aborted.sse", CHAT, 2, 503, null),
        new Sample("openrouter-error.sse", CHAT, 0, 502, null),
        new Sample("vllm-error.sse", CHAT, 2, 400, null),
        new Sample("responses.sse", "/v1/responses", 2, 0, USAGE),
        new Sample("responses-error.sse", "/v1/responses", 0, 429, null),
        new Sample("responses-failed.sse", "/v1/responses", 0, 500, null),
        new Sample("anthropic.sse", "/v1/messages", 2, 0, USAGE),
        new Sample("anthropic-overloaded.sse", "/v1/messages", 0, 529, new Usage(12, 1)),
        new Sample("gemini.sse", GEMINI + "?alt=sse", 2, 0, USAGE),
        new Sample("gemini-array.json", GEMINI, 2, 0, USAGE),
        new Sample("gemini-blocked.sse", GEMINI + "?alt=sse", 0, 0, null),
        new Sample("gemini-bare-error.sse", GEMINI + "?alt=sse", 0, 503, null),
        new Sample("ollama.ndjson", "/api/chat", 2, 0, USAGE),
        new Sample("ollama-error.ndjson", "/api/chat", 1, 500, null),
        new Sample("cohere.sse", "/v2/chat", 2, 0, USAGE),
        new Sample("cohere-timeout.sse", "/v2/chat", 0, 504, null),
        new Sample("bedrock-converse.frames", "/model/m/converse-stream", 2, 0, USAGE),
        new Sample("bedrock-throttled.frames", "/model/m/converse-stream", 0, 429, null),
        new Sample("bedrock-invoke.frames", "/model/m/invoke-with-response-stream", 2, 0, USAGE));
  }

  public static byte[] gzip(byte[] plain) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
      gzip.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** Bedrock's binary frames, from lines of an event or exception type and its JSON. */
  private static byte[] frames(String lines) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    lines.lines().map(line -> line.split(" ", 2)).forEach(l -> out.writeBytes(frame(l[0], l[1])));
    return out.toByteArray();
  }

  private static byte[] frame(String type, String json) {
    String base64 = Base64.getEncoder().encodeToString(json.getBytes(UTF_8));
    byte[] payload =
        (type.equals("chunk") ? "{\"bytes\":\"" + base64 + "\"}" : json).getBytes(UTF_8);
    String kind = type.endsWith("Exception") ? "exception" : "event";
    ByteBuffer headers = ByteBuffer.allocate(256);
    header(headers, ":" + kind + "-type", type);
    header(headers, ":content-type", "application/json");
    header(headers, ":message-type", kind);
    headers.flip();
    ByteBuffer frame = ByteBuffer.allocate(16 + headers.limit() + payload.length);
    frame.putInt(frame.capacity()).putInt(headers.limit()).putInt(checksum(frame));
    return frame.put(headers).put(payload).putInt(checksum(frame)).array();
  }

  private static void header(ByteBuffer headers, String name, String value) {
    headers.put((byte) name.length()).put(name.getBytes(UTF_8));
    headers.put((byte) 7).putShort((short) value.length()).put(value.getBytes(UTF_8));
  }

  private static int checksum(ByteBuffer written) {
    CRC32 crc = new CRC32();
    crc.update(written.duplicate().flip());
    return (int) crc.getValue();
  }
}
