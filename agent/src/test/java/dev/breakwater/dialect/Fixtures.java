package dev.breakwater.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.config.Policies;
import dev.breakwater.config.Provider;
import dev.breakwater.config.Settings;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Short ways to write requests and responses. Nothing here is ever sent. */
final class Fixtures {

  static final long NOW = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();
  static final Policies.Retry RETRY = retry("");

  /** Everything that a reader says, to compare in one go. */
  record Reading(boolean recognised, boolean complete, long outputs, Failure failure, Usage usage) {
    static Reading of(AnswerReader r) {
      return new Reading(r.recognised(), r.complete(), r.outputs(), r.failure(), r.usage());
    }
  }

  private Fixtures() {}

  static Policies.Retry retry(String settings) {
    return Settings.parse(settings).policies("openai", null).retry();
  }

  static Provider vendor(String vendor) {
    return new Provider("p", vendor == null ? "" : vendor, null, null, List.of(), Map.of());
  }

  /** From {@code name: value & name: value}. */
  static Headers headers(String fields) {
    return Headers.of(
        Stream.ofNullable(fields)
            .flatMap(all -> Stream.of(all.split(" & ", -1)))
            .filter(field -> !field.isEmpty())
            .map(field -> field.split(": ?", 2))
            .map(field -> Map.entry(field[0], field[1]))
            .toList());
  }

  static List<String> lines(Headers headers) {
    List<String> lines = new ArrayList<>();
    headers.forEach((name, value) -> lines.add(name + ": " + value));
    return lines;
  }

  static Url url(String url) {
    return Url.of(URI.create(url.startsWith("/") ? "http://127.0.0.1:1" + url : url));
  }

  static Request post(String url, String body) {
    return post(url, "", body);
  }

  static Request post(String url, String headers, String body) {
    return new Request("POST", url(url), headers(headers), utf8(body));
  }

  static byte[] utf8(String text) {
    return text == null ? new byte[0] : text.getBytes(UTF_8);
  }

  static AnswerReader reader(String path, String requestBody, String responseHeaders) {
    Intent intent = Intent.of(post(path, requestBody));
    return AnswerReader.of(intent, vendor(""), RETRY, headers(responseHeaders));
  }

  static Reading read(AnswerReader reader, byte[] body) {
    reader.feed(ByteBuffer.wrap(body));
    reader.end();
    return Reading.of(reader);
  }
}
