package dev.breakwater.it.cost.app;

import dev.breakwater.it.puppet.Call;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.LongStream;

/** The requests that are measured, and what is made of the measurements. */
public final class Samples {
  public static final String PATH = "/v1/chat/completions";
  public static final String LOAD_HEADER = "x-load";
  public static final String KEY = "Bearer sk-proj-0123456789abcdefghijklmnopqrstuvwxyzABCDEFGH";

  private static final String PARAGRAPH =
      "The harbour wall takes the force of the sea, so that the boats behind it lie still. "
          + "Ask a pilot what \\\"calm\\\" means, and you will hear about the last storm.\\n";

  private Samples() {}

  /** A conversation of about this size, in prose with some escapes, with the model last. */
  public static String chat(int bytes, boolean streamed) {
    String text = PARAGRAPH.repeat(Math.min(bytes / 3, 4096) / PARAGRAPH.length());
    String message = "{\"role\":\"user\",\"content\":\"" + text + "\"}";
    return "{\"messages\":["
        + (message + ",").repeat(Math.round((float) bytes / message.length()) - 1)
        + message
        + "],\"max_tokens\":256,\"stream\":"
        + streamed
        + ",\"model\":\"main\"}";
  }

  public static Call post(String origin, String body) {
    return Call.post(origin + PATH, body).header("authorization", KEY);
  }

  public static double median(LongStream values) {
    long[] sorted = values.sorted().toArray();
    return (double) sorted[sorted.length / 2];
  }

  /** The heap and the direct buffers that survive a collection. */
  public static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
        + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
  }
}
