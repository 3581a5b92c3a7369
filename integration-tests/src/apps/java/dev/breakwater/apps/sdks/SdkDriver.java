package dev.breakwater.apps.sdks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.apps.JdkDriver;
import dev.breakwater.it.puppet.BodyPipe;
import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.ClientSecrets;
import dev.breakwater.it.puppet.Driver;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Chats through an SDK. A call's URL is the provider's origin and its body is the prompt. The
 * response is the text that the SDK gave the app.
 *
 * @param <C> the SDK's client, of which there is one for each origin
 */
public abstract class SdkDriver<C> implements Driver {
  static final String MODEL = "main";
  static final String KEY = ClientSecrets.SECRET;

  private final Map<String, C> clients = new ConcurrentHashMap<>();

  /** The harness begins with a request of its own, which no SDK could send as it is. */
  private final Driver forWholeUrls = new JdkDriver.Blocking();

  abstract C connect(String origin);

  abstract String ask(C client, String prompt) throws Exception;

  /** Returns, or throws, when the SDK first tells the app that the stream is over. */
  abstract void stream(C client, String prompt, Consumer<String> onText) throws Exception;

  void close(C client) throws Exception {
    if (client instanceof AutoCloseable closeable) {
      closeable.close();
    }
  }

  @Override
  public final Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    if (!URI.create(call.url()).getPath().isEmpty()) {
      return forWholeUrls.send(call, onCancel);
    }
    C client = clients.computeIfAbsent(call.url(), this::connect);
    if (!call.streamed()) {
      byte[] text = ask(client, call.body()).getBytes(UTF_8);
      return new Response(200, Map.of(), new ByteArrayInputStream(text));
    }
    var pipe = new BodyPipe(() -> {}, () -> {});
    var reader = new Thread(() -> streamInto(pipe, client, call.body()), "app-stream");
    reader.setDaemon(true);
    reader.start();
    return new Response(200, Map.of(), pipe);
  }

  @Override
  public void shutDown() throws Exception {
    for (C client : clients.values()) {
      close(client);
    }
    clients.clear();
  }

  private void streamInto(BodyPipe pipe, C client, String prompt) {
    try {
      stream(client, prompt, text -> pipe.write(text.getBytes(UTF_8)));
      pipe.end();
    } catch (Exception e) {
      pipe.fail(e);
    }
  }
}
