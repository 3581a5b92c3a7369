package dev.breakwater.micro;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.function.BiPredicate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The steps that are woven into the JDK's client, under the real agent. Nothing is sent. */
@State(Scope.Thread)
public class OtherHost {
  private final HttpClient client = HttpClient.newHttpClient();
  private final HttpRequest request =
      HttpRequest.newBuilder(URI.create("https://inventory.example.com/v1/items")).build();
  private ClassValue<BiPredicate<Object, Object>> entrances;

  @Setup
  @SuppressWarnings("unchecked") // The woven code makes the same cast.
  public void findTheHook() throws ReflectiveOperationException {
    Object field = Class.forName("java.lang.BreakwaterBridge").getField("entrances").get(null);
    entrances = (ClassValue<BiPredicate<Object, Object>>) field;
    var toProvider = HttpRequest.newBuilder(URI.create("https://api.openai.com/v1")).build();
    if (call() || !entrances.get(client.getClass()).test(client, toProvider)) {
      throw new IllegalStateException("This is not the hook");
    }
  }

  @Benchmark
  public boolean call() {
    return entrances.get(client.getClass()).test(client, request);
  }
}
