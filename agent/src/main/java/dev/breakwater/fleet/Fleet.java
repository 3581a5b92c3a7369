package dev.breakwater.fleet;

import static dev.breakwater.policy.Scheduler.SECOND;

import dev.breakwater.call.Guard;
import dev.breakwater.config.RedisUrl;
import dev.breakwater.log.Log;
import dev.breakwater.observe.FleetStatus;
import dev.breakwater.route.Target;
import dev.breakwater.threads.AgentThreads;
import java.net.SocketTimeoutException;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** This JVM's membership of a fleet: the one thread that talks to Redis, and keeps reconnecting. */
public final class Fleet {
  private static final long RECONNECT_AFTER = SECOND;
  private static final String CONNECTING = "connecting";
  private static final Pattern ERROR_CODE = Pattern.compile("[A-Z]{2,20}\\b");

  private final RedisUrl url;
  private final String name;
  private final Member member;
  private volatile FleetStatus status;
  private volatile boolean left;

  private Fleet(Guard guard, RedisUrl url, String name) {
    this.url = url;
    this.name = name;
    String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    this.member = new Member(id, guard);
    this.status = member.status(name, CONNECTING);
  }

  /** Returns at once. */
  public static Fleet join(Guard guard, RedisUrl url, String name) {
    Fleet fleet = new Fleet(guard, url, name);
    new AgentThreads("fleet").newThread(fleet::run).start();
    return fleet;
  }

  public boolean isAt(RedisUrl otherUrl, String otherName) {
    return url.equals(otherUrl) && name.equals(otherName);
  }

  /** Returns at once. The thread ends after its round. */
  public void leave() {
    left = true;
  }

  public FleetStatus status() {
    return status;
  }

  /** Called on a call's path, and does no more than a lookup. */
  public void targetAdded(Target target) {
    member.welcome(target);
  }

  private void run() {
    while (!left) {
      try (RedisBoard board = new RedisBoard(url, name)) {
        board.signIn();
        while (!left) {
          member.round(board);
          show(null);
          rest(Member.ROUND);
        }
      } catch (JedisException failure) {
        standAlone(problemOf(failure));
      } catch (RuntimeException | Error bug) {
        Log.fault(bug);
        standAlone("internal fault");
      }
    }
    member.standAlone();
  }

  private void standAlone(String problem) {
    member.standAlone();
    show(problem);
    rest(RECONNECT_AFTER);
  }

  private void show(@Nullable String problem) {
    FleetStatus before = status;
    status = member.status(name, problem);
    if (problem == null && !before.connected()) {
      Log.info("fleet " + name + ": joined at " + url);
    } else if (problem != null && (before.connected() || CONNECTING.equals(before.problem()))) {
      Log.warn("fleet " + name + ": " + problem + " at " + url + ", so this JVM goes on alone");
    }
  }

  /** A server's message may quote the command, password and all, so only its code is shown. */
  private static String problemOf(JedisException failure) {
    if (failure instanceof JedisDataException) {
      Matcher code = ERROR_CODE.matcher(String.valueOf(failure.getMessage()));
      return "Redis answers " + (code.lookingAt() ? code.group() : "with an error");
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SocketTimeoutException) {
        return "Redis does not answer";
      } else if (cause instanceof SSLException) {
        return "TLS fails";
      }
    }
    return "no connection";
  }

  private static void rest(long nanos) {
    // Some containers interrupt every thread that they do not know.
    Thread.interrupted();
    LockSupport.parkNanos(nanos);
  }
}
