package dev.breakwater.it.fleet;

import java.io.IOException;
import java.io.StringReader;
import java.util.Locale;
import java.util.Properties;

/** What a Redis server has handled so far, by its own counters. */
record Traffic(long at, long bytesIn, long bytesOut, long commands, long reports) {
  static Traffic of(RedisServer redis) throws IOException {
    var info = new Properties();
    info.load(new StringReader(redis.ask("INFO", "stats", "commandstats")));
    return new Traffic(
        System.nanoTime(),
        Long.parseLong(info.getProperty("total_net_input_bytes")),
        Long.parseLong(info.getProperty("total_net_output_bytes")),
        Long.parseLong(info.getProperty("total_commands_processed")),
        Long.parseLong(info.getProperty("cmdstat_xadd").split("[=,]", 3)[1]));
  }

  void printSince(Traffic before, String what, int jvms) {
    double jvmSeconds = jvms * (at - before.at) / 1e9;
    System.out.printf(
        Locale.ROOT,
        "Redis traffic a second per JVM, %s: %.1f commands, %.2f reports, %.0f B sent, %.0f B"
            + " received%n",
        what,
        (commands - before.commands) / jvmSeconds,
        (reports - before.reports) / jvmSeconds,
        (bytesIn - before.bytesIn) / jvmSeconds,
        (bytesOut - before.bytesOut) / jvmSeconds);
  }
}
