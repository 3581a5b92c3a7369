package dev.breakwater.it.fleet;

import static dev.breakwater.it.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockCertificate;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.harness.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signing in, and what becomes of a JVM that cannot. */
@Tag("matrix")
class RedisLinkIT {
  private static final String PASSWORD = "open/sesame+42";

  @Test
  void jvmsSignInOverTlsAndSayWhyWhenTheyCannot(@TempDir Path folder)
      throws IOException, GeneralSecurityException {
    int port = Ports.free();
    String[] options =
        Stream.concat(
                Stream.of(RedisServer.tlsOn(port, folder)),
                Stream.of(
                    "--requirepass",
                    PASSWORD,
                    "--user",
                    "app",
                    "on",
                    ">" + PASSWORD,
                    "~breakwater:*",
                    "+xadd",
                    "+xread",
                    "+pexpire",
                    "+select"))
            .toArray(String[]::new);
    String[] trust = MockCertificate.trustOptions().toArray(String[]::new);
    String place = "@127.0.0.1:" + port + "/2";
    try (var redis = new RedisServer(options).start();
        var pods = new Pods()) {
      Stream.of(
              "rediss://:" + PASSWORD + place,
              "rediss://app:" + PASSWORD + place,
              "rediss://:not-" + PASSWORD + place,
              redis.url(),
              "rediss://:" + PASSWORD + "@127.0.0.2:" + port)
          .forEach(url -> pods.add(1, jvm -> jvm.options(trust).settings("fleet.url=" + url)));
      pods.add(1, "fleet.url=rediss://:" + PASSWORD + place);

      pods.awaitFleet(0, "jvms", 2);
      pods.awaitFleet(1, "jvms", 2);
      pods.awaitFleet(2, "problem", "Redis answers WRONGPASS");
      pods.awaitFleet(3, "problem", "Redis answers NOAUTH");
      pods.awaitFleet(4, "problem", "TLS fails");
      pods.awaitFleet(5, "problem", "TLS fails");
      assertThat(status(pods, 0)).contains("Fleet default, JVMs: 2");
      assertThat(status(pods, 2)).contains("Fleet default, ALONE: Redis answers WRONGPASS");
      for (int pod = 0; pod < 6; pod++) {
        assertThat(pods.call(pod, "m").status()).isEqualTo(200);
        assertThat(pods.app(pod).fork().stderr()).doesNotContain("sesame");
        assertThat(pods.app(pod).attribute("breakwater:type=Agent", "Status").toString())
            .doesNotContain("sesame");
      }
    }
  }

  @Test
  void callsGoOnWhileRedisIsAbsentOrHangsAndAReloadLeavesTheFleet() throws IOException {
    try (var redis = new RedisServer();
        var pods = new Pods()) {
      pods.add(2, "fleet.url=" + redis.url()).awaitAll("problem", "no connection");
      redis.start();
      pods.awaitJoined();

      redis.ask("CLIENT", "PAUSE", "600000", "WRITE");
      pods.awaitAll("problem", "Redis does not answer");
      assertThat(pods.app(0).bulk(pods.request(0, "m"), 200, 4)).containsOnlyKeys("200");
      redis.ask("CLIENT", "UNPAUSE");
      pods.awaitJoined();

      redis.ask("SET", "breakwater:default", "something else");
      pods.awaitAll("problem", "Redis answers WRONGTYPE");
      redis.ask("FLUSHALL");
      pods.awaitJoined();

      Path file = pods.app(0).fork().settingsFile();
      Files.writeString(file, Files.readString(file) + "fleet.name=other");
      pods.awaitFleet(0, "name", "other");
      await("its first report").until(() -> redis.ask("EXISTS", "breakwater:other").equals("1"));
      assertThat(pods.fleet(0, "jvms")).isEqualTo(1);
      Files.writeString(file, Files.readString(file).replace(redis.url(), "off"));
      await("its thread to end")
          .until(
              () ->
                  pods.app(0).threads().stream().noneMatch(t -> t.startsWith("breakwater-fleet")));
    }
  }

  @Test
  void withoutAUrlNothingOfItLoads(@TempDir Path folder) throws IOException {
    Path log = folder.resolve("classes.txt");
    try (var pods = new Pods()) {
      pods.add(1, jvm -> jvm.options("-Xlog:class+load:file=" + log)).introduce("m");
      assertThat(pods.app(0).attribute("breakwater:type=Agent", "Fleet")).isNull();
    }
    assertThat(Files.readString(log))
        .contains("dev.breakwater.runtime.Background")
        .doesNotContain("dev.breakwater.fleet.", "redis.clients.");
  }

  private static String status(Pods pods, int pod) {
    String pid = "" + pods.app(pod).fork().process().pid();
    try (Fork command =
        new Jvm("Command").withoutAgent().start("-jar", Jvm.AGENT.toString(), "status", pid)) {
      assertThat(command.awaitExit()).as("%s", command).isZero();
      return command.stdout();
    }
  }
}
