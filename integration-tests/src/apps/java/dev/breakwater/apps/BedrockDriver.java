package dev.breakwater.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.it.puppet.BodyPipe;
import dev.breakwater.it.puppet.Call;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConversationRole;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseResponse;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;
import software.amazon.awssdk.services.bedrockruntime.model.Message;

/**
 * Makes calls to /converse with Bedrock's asynchronous client at its default settings. The call's
 * body is the prompt, and the response's body is the model's text.
 */
public final class BedrockDriver extends AwsDriver {
  private static final String MODEL = "vendor.model-v1:0";

  private final Map<URI, BedrockRuntimeAsyncClient> clients = new ConcurrentHashMap<>();

  public BedrockDriver() {}

  @Override
  public Response send(Call call, Consumer<Runnable> onCancel) throws Exception {
    if (!call.url().endsWith("/converse")) {
      return super.send(call, onCancel);
    }
    URI endpoint = URI.create(call.url().replace("/converse", ""));
    BedrockRuntimeAsyncClient client = clients.computeIfAbsent(endpoint, BedrockDriver::open);
    Message prompt =
        Message.builder()
            .role(ConversationRole.USER)
            .content(ContentBlock.fromText(call.body()))
            .build();
    if (!call.streamed()) {
      ConverseResponse answer = client.converse(ask -> ask.modelId(MODEL).messages(prompt)).get();
      byte[] text = answer.output().message().content().get(0).text().getBytes(UTF_8);
      return new Response(200, answer.sdkHttpResponse().headers(), new ByteArrayInputStream(text));
    }
    var pipe = new BodyPipe(() -> {}, () -> {});
    var events =
        ConverseStreamResponseHandler.Visitor.builder()
            .onContentBlockDelta(event -> pipe.write(event.delta().text().getBytes(UTF_8)))
            .build();
    var stream =
        client.converseStream(
            ask -> ask.modelId(MODEL).messages(prompt),
            ConverseStreamResponseHandler.builder().subscriber(events).build());
    onCancel.accept(() -> stream.cancel(true));
    stream.whenComplete(
        (none, failure) -> {
          if (failure == null) {
            pipe.end();
          } else {
            pipe.fail(failure);
          }
        });
    return new Response(200, Map.of(), pipe);
  }

  @Override
  public void shutDown() {
    clients.values().forEach(BedrockRuntimeAsyncClient::close);
    clients.clear();
    super.shutDown();
  }

  private static BedrockRuntimeAsyncClient open(URI endpoint) {
    return BedrockRuntimeAsyncClient.builder()
        .endpointOverride(endpoint)
        .region(Region.US_EAST_1)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create("dummy", "dummy")))
        .overrideConfiguration(all -> all.defaultProfileFile(ProfileFile.aggregator().build()))
        .build();
  }
}
