package dev.breakwater.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockCertificate;
import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.Controls;
import dev.breakwater.it.puppet.Outcome;
import dev.breakwater.it.puppet.Puppet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A puppet in a forked JVM, as a test holds it. Any number of threads may use it at once. */
public final class App implements AutoCloseable {
  private static final Duration BULK_LIMIT = Duration.ofMinutes(5);

  private final Fork fork;
  private final Link link;
  private final Controls controls;

  private App(Fork fork, Link link) {
    this.fork = fork;
    this.link = link;
    this.controls =
        (Controls)
            Proxy.newProxyInstance(
                Controls.class.getClassLoader(),
                new Class<?>[] {Controls.class},
                (proxy, method, arguments) ->
                    link.ask(
                        method.getName(),
                        arguments == null ? List.of() : List.of(arguments),
                        method.getName().equals("bulk") ? BULK_LIMIT : Patience.LIMIT));
  }

  public static App start(Client client, Jvm jvm) {
    jvm.classPath(Apps.classPath(client.driver(), client.libraries()));
    if (client.transport() != Transport.PLAIN) {
      MockCertificate.trustOptions().forEach(jvm::options);
    }
    try (ServerSocket server = Link.listen()) {
      String port = String.valueOf(server.getLocalPort());
      Fork fork = jvm.start(Puppet.class.getName(), client.driver(), port);
      return new App(fork, Link.accept(server, fork));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Fork fork() {
    return fork;
  }

  /** Makes a call and reads its answer to the end. */
  public Outcome call(Call call) {
    return begin(call).readAll();
  }

  /** Starts a call and returns at once. */
  public Running begin(Call call) {
    return new Running(controls.start(call));
  }

  /** Makes many calls, with {@code {n}} in the body numbered; counts by {@link Outcome#summary}. */
  public Map<String, Integer> bulk(Call template, int count, int concurrency) {
    return controls.bulk(template, count, concurrency);
  }

  /** Reads a JMX attribute. */
  public Object attribute(String bean, String name) {
    return controls.attribute(bean, name);
  }

  /** Runs a JMX operation that has no parameters. */
  public Object invoke(String bean, String operation) {
    return controls.invoke(bean, operation);
  }

  /** Each live thread as its name, followed by its stack. */
  public List<String> threads() {
    return controls.threads();
  }

  public void collectGarbage() {
    controls.collectGarbage();
  }

  /** Closes the client's idle connections; those left open have leaked. No call may follow. */
  public void shutDownClient() {
    controls.shutDownClient();
  }

  /** Lets main return, and fails unless the JVM then ends, with no output and no warning. */
  @Override
  public void close() {
    try (fork) {
      try (link) {
        shutDownClient();
      }
      assertThat(fork.awaitExit()).as("the exit code of %s", fork).isZero();
      assertThat(fork.stdout()).as("stdout").isEmpty();
      fork.assertNoJvmWarning();
    }
  }

  /** A call that has started. Each read returns all that the app has seen so far. */
  public final class Running {
    private final int number;

    private Running(int number) {
      this.number = number;
    }

    public Outcome awaitHead() {
      return controls.read(number, 0);
    }

    /** Reads until the body is as long as this text, ends or fails. */
    public Outcome readAsMuchAs(String text) {
      return controls.read(number, text.getBytes(UTF_8).length);
    }

    public Outcome readAll() {
      return controls.read(number, Integer.MAX_VALUE);
    }

    public void close() {
      controls.close(number);
    }

    public void cancel() {
      controls.cancel(number);
    }

    public void interrupt() {
      controls.interrupt(number);
    }

    /** Drops the response without closing it. */
    public void abandon() {
      controls.abandon(number);
    }
  }
}
