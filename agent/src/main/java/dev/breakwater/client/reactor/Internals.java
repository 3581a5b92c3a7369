package dev.breakwater.client.reactor;

import static dev.breakwater.client.Reflection.access;

import dev.breakwater.client.Reentry;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.client.HttpClientConfig;

/** All that the adapter needs of Reactor Netty's private parts. */
@SuppressWarnings("unchecked") // Reflection loses the type arguments.
final class Internals {
  private final Class<?> operations = type("HttpClientOperations");
  private final Class<?> handler = type("HttpClientConnect$HttpClientHandler");
  private final Constructor<?> newHandler =
      open(handler.getDeclaredConstructor(HttpClientConfig.class));
  private final Method writeRequest =
      open(handler.getDeclaredMethod("requestWithBody", operations));
  private final Method connect = open(type("HttpClientConnect").getDeclaredMethod("connect"));
  private final Constructor<?> newSender =
      open(type("HttpClientFinalizer").getDeclaredConstructor(HttpClientConfig.class));
  private final Constructor<HttpClientConfig> copyConfig =
      open(HttpClientConfig.class.getDeclaredConstructor(HttpClientConfig.class));
  private final Field deferred = open(HttpClientConfig.class.getDeclaredField("deferredConf"));
  private final Field responseTimeout = open(operations.getDeclaredField("responseTimeout"));
  private final List<Field> whereabouts =
      thoseThatExist(operations, "redirectedFrom", "resourceUrl", "uriEndpoint");
  private final List<Field> followUps =
      thoseThatExist(
          HttpClientConfig.class,
          "followRedirectPredicate",
          "authenticationPredicate",
          "authenticator");

  Internals() throws ReflectiveOperationException {}

  /** Whether the URI, headers or cookies come from a publisher. */
  boolean isDeferred(HttpClientConfig config) {
    return access(() -> deferred.get(config) != null);
  }

  /** The client with those parts filled in, once for all attempts. */
  Mono<HttpClient> resolved(HttpClient client) {
    HttpClientConfig config = client.configuration();
    if (!isDeferred(config)) {
      return Mono.just(client);
    }
    var fillIn =
        access(
            () -> (Function<Mono<HttpClientConfig>, Mono<HttpClientConfig>>) deferred.get(config));
    return fillIn
        .apply(Mono.just(config))
        .map(filled -> access(() -> without(List.of(deferred), filled)));
  }

  /** A client that neither follows a redirect nor authenticates by itself. */
  HttpClient withoutFollowUps(HttpClient client) {
    return access(() -> without(followUps, client.configuration()));
  }

  /** Sends the client's request, unguarded. The connection comes with the response's head. */
  Mono<Connection> connect(HttpClient client) {
    return access(() -> (Mono<Connection>) Reentry.unhooked(() -> connect.invoke(client)));
  }

  /** What the client does with a connection once it is open: set headers, and run the sender. */
  Function<Connection, Publisher<Void>> requestWriter(HttpClientConfig config)
      throws ReflectiveOperationException {
    Object writer = newHandler.newInstance(config);
    return connection -> access(() -> (Publisher<Void>) writeRequest.invoke(writer, connection));
  }

  /** Removes the request's response timeout, and returns it. */
  Optional<Duration> takeResponseTimeout(Connection request) {
    return access(
        () -> {
          Duration timeout = (Duration) responseTimeout.get(request);
          responseTimeout.set(request, null);
          return Optional.ofNullable(timeout);
        });
  }

  void copyRedirects(Connection from, Connection to) {
    access(
        () -> {
          for (Field field : whereabouts) {
            field.set(to, field.get(from));
          }
          return to;
        });
  }

  private HttpClient without(List<Field> settings, HttpClientConfig config)
      throws ReflectiveOperationException {
    HttpClientConfig copy = copyConfig.newInstance(config);
    for (Field setting : settings) {
      setting.set(copy, null);
    }
    return (HttpClient) newSender.newInstance(copy);
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    ClassLoader loader = HttpClient.class.getClassLoader();
    return Class.forName("reactor.netty.http.client." + name, false, loader);
  }

  private static List<Field> thoseThatExist(Class<?> owner, String... names) {
    return Stream.of(owner.getDeclaredFields())
        .filter(field -> List.of(names).contains(field.getName()))
        .map(Internals::open)
        .toList();
  }

  private static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }
}
