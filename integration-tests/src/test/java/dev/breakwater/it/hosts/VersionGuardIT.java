package dev.breakwater.it.hosts;

import static dev.breakwater.it.clients.Clients.OKHTTP_3;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client that the agent does not know is left alone and reported once; others stay guarded. */
class VersionGuardIT extends Host {
  private static final String APACHE_4 = "org.apache.httpcomponents:httpclient:4.5.14";

  @TempDir private Path temp;

  @Test
  void theLogAndJmxNameWhatIsHooked() {
    Fork fork = run(twoClients("OkHttpChat", OKHTTP_3), APPS + "TwoClients", APPS + "OkHttpChat");

    assertThat(fork.stdout().lines())
        .startsWith(RECOVERED, RECOVERED, RECOVERED)
        .contains("OkHttp: hooked", "java.net.http: hooked");
    assertThat(linesWith("hooked", fork.stderr()))
        .containsExactly(
            "[breakwater] INFO hooked OkHttp", "[breakwater] INFO hooked java.net.http");
  }

  @Test
  void anOkHttpBefore314IsLeftAlone() {
    Jvm jvm = twoClients("OkHttpChat", "com.squareup.okhttp3:okhttp:3.12.13");

    assertLeftAlone("OkHttp", "NoSuchField", jvm, "OkHttpChat");
  }

  /** The adapter needs this one only once a request has been answered. */
  @Test
  void aMissingMethodIsFoundBeforeAnythingIsSent() throws IOException {
    Jvm jvm =
        twoClients("OkHttpChat", OKHTTP_3)
            .options(disguise() + "okhttp3/ResponseBody,byteStream,byteSource");

    assertLeftAlone("OkHttp", "ResponseBody.byteStream", jvm, "OkHttpChat");
  }

  @Test
  void anUnknownClassFileVersionIsLeftAlone() throws IOException {
    Jvm jvm =
        fromTheFuture(
            twoClients("OkHttpChat", OKHTTP_3), "okhttp3/internal/http/RealInterceptorChain");

    assertLeftAlone("OkHttp", "class file version 112", jvm, "OkHttpChat");
  }

  @Test
  void aClientIsNotGuardedByHalfOfItsHooks() throws IOException {
    Jvm jvm =
        fromTheFuture(
            twoClients("Apache4Chat", APACHE_4), "org/apache/http/protocol/HttpRequestExecutor");

    assertLeftAlone("Apache HttpClient 4", "class file version", jvm, "Apache4Chat");
  }

  private void assertLeftAlone(String client, String cause, Jvm jvm, String chat) {

    Fork fork = run(jvm, APPS + "TwoClients", APPS + chat);

    assertThat(fork.stdout().lines())
        .startsWith("503", "200", RECOVERED)
        .contains("java.net.http: hooked")
        .anyMatch(line -> line.startsWith(client + ": not guarded") && line.contains(cause));
    assertThat(linesWith(client, fork.stderr()))
        .singleElement()
        .asString()
        .contains("ERROR calls through this version of " + client + " are not guarded", cause);
  }

  private Jvm twoClients(String chat, String library) {
    var classPath = new ArrayList<>(classPath(chat, library));
    classPath.addAll(classPath("TwoClients"));
    return jvm().classPath(classPath);
  }

  /** No JVM would load such a class, so it has that version only while Breakwater sees it. */
  private Jvm fromTheFuture(Jvm jvm, String type) throws IOException {
    String disguise = disguise() + type;
    return jvm.withoutAgent()
        .options(disguise + ",60", "-javaagent:" + Jvm.AGENT, disguise + ",-60");
  }

  private String disguise() throws IOException {
    Path agent =
        Tools.jar(
            temp.resolve("disguise.jar"),
            classPath("Disguise").get(0),
            "Premain-Class: " + APPS + "Disguise",
            "Can-Retransform-Classes: true");
    return "-javaagent:" + agent + "=";
  }
}
