package dev.breakwater.it.cost.app;

import dev.breakwater.it.puppet.Driver;
import java.io.EOFException;
import java.io.InputStream;

/**
 * Reads a stream in ten stages, and stands still after each while the provider sends on. Prints the
 * live bytes after each stage.
 */
public final class SlowReader {
  private static final int STAGES = 10;
  private static final int STALL_MILLIS = 50;

  private SlowReader() {}

  /** Takes the driver's class name, the origin and the number of bytes to read. */
  public static void main(String[] args) throws Exception {
    var driver = Class.forName(args[0]).asSubclass(Driver.class).getConstructor().newInstance();
    var call = Samples.post(args[1], Samples.chat(2048, true)).asStream();
    var buffer = new byte[16 * 1024];
    try (InputStream body = driver.send(call, cancel -> {}).body()) {
      for (int stage = 0; stage < STAGES; stage++) {
        for (long left = Long.parseLong(args[2]) / STAGES; left > 0; ) {
          int count = body.read(buffer, 0, (int) Math.min(left, buffer.length));
          if (count < 0) {
            throw new EOFException();
          }
          left -= count;
        }
        Thread.sleep(STALL_MILLIS);
        System.out.println(Samples.liveBytes());
      }
    }
    driver.shutDown();
  }
}
