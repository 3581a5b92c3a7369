package dev.breakwater.it.soak.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.it.cost.app.Samples;
import dev.breakwater.it.puppet.Driver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Moves bodies that are larger than its heap, which the puppet would try to keep. */
public final class Hauler {
  private Hauler() {}

  /** Takes the origin, then a driver's class name to download with, or nothing to upload. */
  public static void main(String[] args) throws Exception {
    if (args.length > 1) {
      download(args[0], args[1]);
    } else {
      uploadByPublisher(URI.create(args[0] + Samples.PATH));
      uploadByStream(URI.create(args[0] + Samples.PATH));
    }
    System.exit(0);
  }

  /** The pieces of one line of 100 MB. They share their memory. */
  public static List<byte[]> hugeLine(String start, String end) {
    var pieces = new ArrayList<>(Collections.nCopies(1000, "x".repeat(100_000).getBytes(UTF_8)));
    pieces.add(0, start.getBytes(UTF_8));
    pieces.add(end.getBytes(UTF_8));
    return pieces;
  }

  public static List<byte[]> hugePrompt() {
    return hugeLine("{\"messages\":[{\"content\":\"", "\"}],\"model\":\"main\"}");
  }

  public static long checksum(List<byte[]> pieces) {
    var checksum = new CRC32();
    pieces.forEach(checksum::update);
    return checksum.getValue();
  }

  private static void download(String origin, String driverName) throws Exception {
    var driver = Class.forName(driverName).asSubclass(Driver.class).getConstructor().newInstance();
    var call = Samples.post(origin, Samples.chat(2048, true)).asStream();
    InputStream body = driver.send(call, cancel -> {}).body();
    try (var checked = new CheckedInputStream(body, new CRC32())) {
      checked.transferTo(OutputStream.nullOutputStream());
      System.out.println(checked.getChecksum().getValue());
    }
  }

  /** The JDK's own publisher of arrays would copy them all at once. */
  private static void uploadByPublisher(URI uri) throws IOException, InterruptedException {
    List<InputStream> pieces =
        hugePrompt().stream().<InputStream>map(ByteArrayInputStream::new).toList();
    InputStream whole = new SequenceInputStream(Collections.enumeration(pieces));
    var request =
        HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofInputStream(() -> whole));
    System.out.println(
        HttpClient.newHttpClient()
            .send(request.build(), HttpResponse.BodyHandlers.discarding())
            .statusCode());
  }

  private static void uploadByStream(URI uri) throws IOException {
    var connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setDoOutput(true);
    connection.setChunkedStreamingMode(0);
    try (OutputStream out = connection.getOutputStream()) {
      for (byte[] piece : hugePrompt()) {
        out.write(piece);
      }
    }
    System.out.println(connection.getResponseCode());
  }
}
