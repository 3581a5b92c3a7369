package dev.breakwater.apps;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.Call;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;

/**
 * An app's interceptors, which a request's headers direct. With {@code x-report}, the response's
 * {@code x-seen} lists each request that they could reach. {@code x-spend} takes that many
 * milliseconds above the agent, and {@code x-veto} fails the call below it.
 */
final class OkHttpInterceptors {
  private static final Map<Call, List<String>> SEEN = new ConcurrentHashMap<>();

  private OkHttpInterceptors() {}

  static Response aroundTheCall(Interceptor.Chain chain) throws IOException {
    spend(chain.request().header("x-spend"));
    List<String> seen = new CopyOnWriteArrayList<>();
    SEEN.put(chain.call(), seen);
    try {
      Response response = chain.proceed(chain.request());
      if (chain.request().header("x-report") == null) {
        return response;
      }
      note(seen, response);
      return response.newBuilder().header("x-seen", String.join(" | ", seen)).build();
    } finally {
      SEEN.remove(chain.call());
    }
  }

  static Response aroundEachRequest(Interceptor.Chain chain) throws IOException {
    List<String> seen = SEEN.get(chain.call());
    seen.add("sending " + describe(chain.request()));
    if (chain.request().header("x-veto") != null) {
      throw new IOException("Veto " + seen.size());
    }
    Response response = chain.proceed(chain.request());
    note(seen, response);
    return response;
  }

  private static void note(List<String> seen, Response response) {
    if (response != null) {
      seen.add("answered " + describe(response.request()));
      note(seen, response.networkResponse());
      note(seen, response.priorResponse());
    }
  }

  private static String describe(Request request) {
    return request.url() + " " + request.headers().toMultimap();
  }

  private static void spend(String millis) throws InterruptedIOException {
    if (millis == null) {
      return;
    }
    try {
      Thread.sleep(Long.parseLong(millis));
    } catch (InterruptedException interrupt) {
      throw new InterruptedIOException("interrupted");
    }
  }
}
