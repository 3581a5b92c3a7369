package dev.breakwater.it.clients;

import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Client.Feature;

/** The JDK's clients and OkHttp, which tests of other things use too. */
public final class Clients {
  public static final Client JDK_BLOCKING = Client.of("dev.breakwater.apps.JdkDriver$Blocking");
  public static final Client JDK_ASYNC = Client.of("dev.breakwater.apps.JdkDriver$Async").async();
  public static final Client URL_CONNECTION =
      Client.of("dev.breakwater.apps.UrlConnectionDriver")
          .without(Feature.INTERRUPTIBLE_IO, Feature.CALL_DEADLINE);

  public static final String OKHTTP_3 = "com.squareup.okhttp3:okhttp:3.14.9";
  public static final String OKHTTP_4 = "com.squareup.okhttp3:okhttp:4.12.0";
  public static final String OKHTTP_5 = "com.squareup.okhttp3:okhttp-jvm:5.5.1";

  private Clients() {}

  public static Client okHttpBlocking(String library) {
    return Client.of("dev.breakwater.apps.OkHttpDriver$Blocking", library)
        .without(Feature.INTERRUPTIBLE_IO);
  }

  public static Client okHttpAsync(String library) {
    return Client.of("dev.breakwater.apps.OkHttpDriver$Async", library).async();
  }
}
