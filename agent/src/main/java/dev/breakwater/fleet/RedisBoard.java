package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.MILLISECOND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static redis.clients.jedis.Protocol.Command.AUTH;
import static redis.clients.jedis.Protocol.Command.PEXPIRE;
import static redis.clients.jedis.Protocol.Command.SELECT;
import static redis.clients.jedis.Protocol.Command.XADD;
import static redis.clients.jedis.Protocol.Command.XREAD;

import dev.breakwater.config.RedisUrl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisSocketFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;

/**
 * A board that is one Redis stream, over one connection. An entry's id starts with the server's
 * time in milliseconds, so its age is measured against this JVM's own latest entry.
 *
 * <p>Only Jedis' bare connection is used. Its clients and their handshake need SLF4J, which would
 * print warnings to the app's stderr, and hundreds of classes more.
 */
final class RedisBoard implements Board, AutoCloseable {
  private static final long ENTRIES_LAST_MILLIS = 10_000;
  private static final String KEY_LASTS_MILLIS = "15000";
  private static final String MOST_ENTRIES_PER_READ = "1000";

  private final RedisUrl url;
  private final String key;
  private final Connection connection;
  private @Nullable String cursor;
  private long postedMillis;
  private long postedAt;

  /** Does not connect yet. */
  RedisBoard(RedisUrl url, String fleetName) {
    this.url = url;
    this.key = "breakwater:" + fleetName;
    HostAndPort address = new HostAndPort(url.host(), url.port());
    this.connection =
        new Connection(new DefaultJedisSocketFactory(address, new Sockets(url.tls())));
  }

  /** All else is as Jedis has it: timeouts of two seconds, and a check of the host's name. */
  private record Sockets(boolean isSsl) implements JedisClientConfig {}

  void signIn() {
    if (url.password() != null) {
      connection.sendCommand(
          AUTH,
          Stream.of(url.user(), url.password()).filter(Objects::nonNull).toArray(String[]::new));
      connection.getOne();
    }
    if (url.database() > 0) {
      connection.sendCommand(SELECT, Integer.toString(url.database()));
      connection.getOne();
    }
  }

  @Override
  public void post(Map<String, String> fields) {
    long oldest = Math.max(0, postedMillis - ENTRIES_LAST_MILLIS);
    List<String> arguments = new ArrayList<>(List.of(key, "MINID", Long.toString(oldest), "*"));
    fields.forEach((field, value) -> arguments.addAll(List.of(field, value)));
    long sentAt = System.nanoTime();
    connection.sendCommand(XADD, arguments.toArray(String[]::new));
    connection.sendCommand(PEXPIRE, key, KEY_LASTS_MILLIS);
    long millis = millisOf(connection.getBulkReply());
    connection.getOne();
    // Where the server's clock has gone back, the old cursor lies in its future.
    if (cursor == null || millis < millisOf(cursor)) {
      cursor = Long.toString(Math.max(0, millis - Peers.REPEAT_PRESENCE / MILLISECOND));
    }
    postedMillis = millis;
    postedAt = sentAt;
  }

  @Override
  public List<Entry> read() {
    connection.sendCommand(XREAD, "COUNT", MOST_ENTRIES_PER_READ, "STREAMS", key, cursor);
    if (!(connection.getOne() instanceof List<?> streams)) {
      return List.of();
    }
    long sincePost = System.nanoTime() - postedAt;
    List<Entry> entries = new ArrayList<>();
    for (Object item : listAt(streams.get(0), 1)) {
      String id = text(((List<?>) item).get(0));
      long age = sincePost - (millisOf(id) - postedMillis) * MILLISECOND;
      entries.add(new Entry(fields(listAt(item, 1)), Math.max(0, age)));
      cursor = id;
    }
    return entries;
  }

  @Override
  public void close() {
    connection.close();
  }

  private static Map<String, String> fields(List<?> flat) {
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; i + 1 < flat.size(); i += 2) {
      fields.put(text(flat.get(i)), text(flat.get(i + 1)));
    }
    return fields;
  }

  private static List<?> listAt(Object list, int index) {
    return (List<?>) ((List<?>) list).get(index);
  }

  private static String text(Object bytes) {
    return new String((byte[]) bytes, UTF_8);
  }

  private static long millisOf(String id) {
    return Long.parseUnsignedLong(id.split("-", 2)[0]);
  }
}
