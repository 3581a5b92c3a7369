package dev.breakwater.apps;

import dev.breakwater.it.puppet.Call;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientRequest;

/** Asks for its requests with a callback, as Quarkus does. Only Vert.x 4 has that form. */
public final class Vertx4CallbackDriver extends VertxDriver {
  public Vertx4CallbackDriver() {}

  @Override
  Future<HttpClientRequest> request(Call call) {
    return Future.future(callback -> client(call).request(options(call), callback));
  }
}
