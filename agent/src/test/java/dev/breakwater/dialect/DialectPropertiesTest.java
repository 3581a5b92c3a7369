package dev.breakwater.dialect;

import static dev.breakwater.dialect.Fixtures.NOW;
import static dev.breakwater.dialect.Fixtures.RETRY;
import static dev.breakwater.dialect.Fixtures.post;
import static dev.breakwater.dialect.Fixtures.read;
import static dev.breakwater.dialect.Fixtures.reader;
import static dev.breakwater.dialect.Fixtures.utf8;
import static dev.breakwater.dialect.Fixtures.vendor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.dialect.Fixtures.Reading;
import dev.breakwater.dialect.SampleStreams.Sample;
import dev.breakwater.dialect.wire.JsonText;
import dev.breakwater.http.Headers;
import dev.breakwater.http.Request;
import dev.breakwater.http.Url;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DialectPropertiesTest {

  private static final byte[] MEANINGFUL = utf8("{}[]\",:\\\n\r 0-tu");

  @Provide
  Arbitrary<Sample> samples() {
    return Arbitraries.of(SampleStreams.all());
  }

  @Provide
  Arbitrary<String> headerValues() {
    return Arbitraries.of(
            "0",
            "9",
            "9".repeat(400),
            ".",
            "-",
            ",",
            " ",
            "s",
            "ms",
            "h",
            "µ",
            ":",
            ";",
            "/",
            "%",
            "attempt=",
            "AWS4-",
            "Bearer ",
            "gzip",
            "+999999999-12-31T23:59:59Z",
            "Fri, 31 Feb 2027 00:00:00 GMT",
            "2027-01-01T00:00:01Z")
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 1500)
  void anySplitOfAnyEncodingReadsTheSame(
      @ForAll("samples") Sample sample, @ForAll boolean gzip, @ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = sample.withLineEnds(new String[] {"\n", "\r\n", "\r"}[random.nextInt(3)]);
    Reading inPieces =
        readInPieces(readerOf(sample, gzip), gzip ? SampleStreams.gzip(bytes) : bytes, random);
    assertThat(inPieces).isEqualTo(read(readerOf(sample, false), sample.bytes()));
  }

  @Property(seed = "2", tries = 3000)
  void aDamagedStreamNeverThrowsAndReadsTheSameInAnySplit(
      @ForAll("samples") Sample sample, @ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = damage(sample.bytes(), random);
    assertThat(readInPieces(readerOf(sample, false), bytes, random))
        .isEqualTo(read(readerOf(sample, false), bytes));
  }

  @Property(seed = "3", tries = 500)
  void damagedGzipNeverThrows(@ForAll("samples") Sample sample, @ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = damage(SampleStreams.gzip(sample.bytes()), random);
    Reading reading = readInPieces(readerOf(sample, true), bytes, random);
    assertThat(reading.complete() && !reading.recognised()).isFalse();
  }

  @Property(seed = "4", tries = 2000)
  void aDamagedRequestIsRewrittenProperlyOrNotAtAll(@ForAll long seed) {
    String body =
        "{\"tools\":[{\"type\":\"function\"}],\"model\":\"a\\u0062\",\"max_tokens\":5,"
            + "\"messages\":[{\"content\":[{\"image_url\":{}}]}],\"stream\":true}";
    Request valid = post("/v1/chat/completions", body);
    Request request =
        new Request("POST", valid.url(), valid.headers(), damage(valid.body(), new Random(seed)));
    Request moved = Rewrite.to(request, Intent.of(request), vendor(""), vendor(""), "z", null);
    assertThat(moved == null ? "z" : Intent.of(moved).model()).isEqualTo("z");
  }

  @Property(seed = "5", tries = 1500)
  void anyHeadersAndErrorBodyGiveABoundedResult(
      @ForAll("headerValues") String value, @ForAll long seed) {
    String error = "{\"error\":{\"code\":429,\"message\":\"retry in 2s\",\"retryDelay\":\"1s\"}}";
    byte[] body = damage(utf8(error), new Random(seed));
    Headers headers = allSetTo(value);
    Failure failure = Failure.of(vendor("azure"), RETRY, 429, headers, body, NOW);
    assertThat(failure.hint()).isBetween(-1L, Times.LONGEST);
    assertThat(failure.code()).matches("[A-Za-z0-9_.-]{0,64}");
    assertThat(Caller.timeoutOf(headers)).isBetween(0L, Times.LONGEST);
    RateLimits limits = RateLimits.of(headers, NOW);
    assertThat(limits == null ? -1 : limits.tokens().untilFull()).isBetween(-1L, Times.LONGEST);
    Url url = new Url("http", "127.0.0.1", 1, value + ":generateContent", "key=" + value);
    Request request = new Request("POST", url, headers, body);
    assertThat(Intent.of(request).model()).hasSizeLessThanOrEqualTo(200);
    assertThat(Credentials.fingerprint(request)).isEqualTo(Credentials.fingerprint(request));
  }

  @Property(seed = "6", tries = 300)
  void rewritingKeepsEveryOtherByte(@ForAll String text, @ForAll String model) {
    String before = " {\"n\":1.50E+3, \"x\":{\"model\":\"a\"},\"p\":" + JsonText.quote(text);
    before += ",\r\n\t\"model\" : ";
    String after = " ,\"q\":" + JsonText.quote("\"model\":\"a\"" + text) + "}\n";
    Request request = post("/v1/chat/completions", before + "\"a\"" + after);
    Request moved =
        Rewrite.to(request, Intent.of(request), vendor(""), vendor(""), "m" + model, null);
    assertThat(moved.body())
        .isEqualTo((before + JsonText.quote("m" + model) + after).getBytes(UTF_8));
  }

  private static Headers allSetTo(String value) {
    return new Headers() {
      @Override
      public String first(String name) {
        return value;
      }

      @Override
      public void forEach(BiConsumer<String, String> action) {
        Map.of("x-ratelimit-limit", value).forEach(action);
      }
    };
  }

  private static AnswerReader readerOf(Sample sample, boolean gzip) {
    String headers = "content-type: " + sample.contentType();
    return reader(
        sample.path(),
        sample.requestBody(),
        gzip ? headers + " & content-encoding: gzip" : headers);
  }

  private static byte[] damage(byte[] bytes, Random random) {
    byte[] damaged = bytes.clone();
    for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
      damaged[random.nextInt(damaged.length)] =
          random.nextBoolean()
              ? MEANINGFUL[random.nextInt(MEANINGFUL.length)]
              : (byte) random.nextInt();
    }
    return damaged;
  }

  /** Each piece comes in another kind of buffer, which is overwritten once it has been fed. */
  private static Reading readInPieces(AnswerReader reader, byte[] bytes, Random random) {
    int longest = 1 << random.nextInt(10);
    ByteBuffer heap = ByteBuffer.allocate(longest + 5).position(2).slice();
    ByteBuffer direct = ByteBuffer.allocateDirect(longest + 3);
    for (int at = 0; at < bytes.length; ) {
      int length = Math.min(random.nextInt(longest + 1), bytes.length - at);
      ByteBuffer buffer = random.nextBoolean() ? heap : direct;
      buffer.clear().put(3, bytes, at, length).limit(3 + length).position(3);
      reader.feed(random.nextBoolean() ? buffer : buffer.asReadOnlyBuffer());
      if (buffer.position() != 3) {
        throw new AssertionError("The reader moved the buffer's position");
      }
      buffer.put(new byte[length]);
      at += length;
    }
    reader.end();
    return Reading.of(reader);
  }
}
