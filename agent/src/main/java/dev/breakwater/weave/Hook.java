package dev.breakwater.weave;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class of an HTTP client, the methods of it that lead into the agent, and its adapter.
 *
 * @param type the hooked class, in the JVM's internal form
 * @param adapter the adapter's class, below {@code dev.breakwater.client}
 * @param methods each is a name and the start of a descriptor
 */
record Hook(String client, String type, String adapter, List<String> methods) {

  /** Only methods that run on every call: a hook on a builder would miss clients that exist. */
  private static final List<Hook> ALL =
      List.of(
          new Hook(
              "java.net.http",
              "jdk/internal/net/http/HttpClientFacade",
              "jdk.JdkAdapter",
              List.of("send(", "sendAsync(")),
          new Hook(
              "OkHttp",
              "okhttp3/internal/http/RealInterceptorChain",
              "okhttp.OkHttpAdapter",
              List.of("proceed(Lokhttp3/Request;)")));

  /** This is asked for every class that the JVM loads. */
  static @Nullable Hook of(@Nullable String internalName) {
    for (int i = 0; i < ALL.size(); i++) {
      if (ALL.get(i).type.equals(internalName)) {
        return ALL.get(i);
      }
    }
    return null;
  }

  static @Nullable Hook of(Class<?> type) {
    return of(type.getName().replace('.', '/'));
  }
}
