package dev.breakwater.it.harness;

import dev.breakwater.demo.mock.Transport;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A client under test: its driver, the libraries under it, and what the mocks speak to it.
 *
 * @param driver the binary name of a class under src/apps/java
 */
public record Client(
    String driver, List<String> libraries, Transport transport, Set<Feature> lacks) {

  /** What some clients cannot do, with or without the agent. Keep this list short. */
  public enum Feature {
    /** The call runs on the caller's thread, so an interrupt can reach the agent's waits. */
    BLOCKING,
    /** An interrupt ends a wait for the network. */
    INTERRUPTIBLE_IO,
    /** The app can put a time limit on a whole call, where the agent can read it. */
    CALL_DEADLINE
  }

  /** A client on plain HTTP/1.1, with libraries as {@link Libraries#resolve} takes them. */
  public static Client of(String driver, String... libraries) {
    return new Client(driver, List.of(libraries), Transport.PLAIN, Set.of());
  }

  public Client over(Transport other) {
    return new Client(driver, libraries, other, lacks);
  }

  public Client without(Feature... features) {
    List<Feature> all = Stream.concat(lacks.stream(), Stream.of(features)).toList();
    return new Client(driver, libraries, transport, Set.copyOf(all));
  }

  public Client async() {
    return without(Feature.BLOCKING, Feature.INTERRUPTIBLE_IO);
  }
}
