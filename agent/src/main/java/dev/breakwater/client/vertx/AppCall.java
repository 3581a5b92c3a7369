package dev.breakwater.client.vertx;

import dev.breakwater.http.Url;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.RequestOptions;
import org.jspecify.annotations.Nullable;

/** What the app passed to {@code request}, and the context that it called from. */
record AppCall(
    Internals internals, Object client, Context context, RequestOptions options, Url origin) {

  /** Tasks run one at a time and in order, on the caller's context. */
  void later(Runnable task) {
    context.runOnContext(unused -> task.run());
  }

  <T> Promise<T> promise() {
    return internals.promiseOn(context);
  }

  <T> Future<T> done(@Nullable T result) {
    Promise<T> promise = promise();
    promise.tryComplete(result);
    return promise.future();
  }
}
