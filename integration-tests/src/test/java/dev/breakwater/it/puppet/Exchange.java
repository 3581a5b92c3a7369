package dev.breakwater.it.puppet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.zip.GZIPInputStream;

/** One call and the reading of its answer. Only {@link #cancel} may overlap other methods. */
final class Exchange {
  private final Map<String, String> headers = new TreeMap<>();
  private final ByteArrayOutputStream received = new ByteArrayOutputStream();
  private volatile Runnable cancel;
  private int status;
  private InputStream body;
  private boolean compressed;
  private boolean ended;
  private Failure failure;
  private Duration elapsed;

  void send(Driver driver, Call call) {
    long startNanos = System.nanoTime();
    try {
      Driver.Response response = driver.send(call, action -> cancel = action);
      status = response.status();
      response
          .headers()
          .forEach((name, values) -> headers.put(lowerCase(name), String.join(", ", values)));
      body = response.body();
      compressed = "gzip".equals(headers.get("content-encoding"));
    } catch (ExecutionException e) {
      fail(e.getCause());
    } catch (Exception | Error e) {
      fail(e);
    }
    elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
  }

  Outcome read(int bytes) {
    try {
      var buffer = new byte[8192];
      while (!ended && received.size() < bytes) {
        if (compressed) {
          compressed = false;
          body = new GZIPInputStream(body);
        }
        int count = body.read(buffer);
        if (count < 0) {
          close();
        } else {
          received.write(buffer, 0, count);
        }
      }
    } catch (IOException | RuntimeException e) {
      fail(e);
      close();
    }
    return new Outcome(status, headers, received.toString(UTF_8), failure, elapsed);
  }

  void close() {
    ended = true;
    try {
      if (body != null) {
        body.close();
      }
    } catch (IOException | RuntimeException e) {
      fail(e);
    }
  }

  void cancel() {
    cancel.run();
  }

  private void fail(Throwable thrown) {
    ended = true;
    if (failure == null) {
      failure = Failure.of(thrown);
    }
  }

  private static String lowerCase(String name) {
    return String.valueOf(name).toLowerCase(Locale.ROOT);
  }
}
