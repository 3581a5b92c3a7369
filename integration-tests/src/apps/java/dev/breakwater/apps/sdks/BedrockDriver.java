package dev.breakwater.apps.sdks;

import java.net.URI;
import java.util.function.Consumer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConversationRole;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseResponse;
import software.amazon.awssdk.services.bedrockruntime.model.Message;

/** Bedrock's Converse, without streams. */
public abstract class BedrockDriver<C> extends SdkDriver<C> {
  public static final class Blocking extends BedrockDriver<BedrockRuntimeClient> {
    @Override
    BedrockRuntimeClient connect(String origin) {
      return build(BedrockRuntimeClient.builder(), origin);
    }

    @Override
    String ask(BedrockRuntimeClient client, String prompt) {
      return text(client.converse(converse(prompt)));
    }
  }

  public static final class Async extends BedrockDriver<BedrockRuntimeAsyncClient> {
    @Override
    BedrockRuntimeAsyncClient connect(String origin) {
      return build(BedrockRuntimeAsyncClient.builder(), origin);
    }

    @Override
    String ask(BedrockRuntimeAsyncClient client, String prompt) throws Exception {
      return text(client.converse(converse(prompt)).get());
    }
  }

  @Override
  void stream(C client, String prompt, Consumer<String> onText) {
    throw new UnsupportedOperationException("Only the asynchronous client's own test streams");
  }

  static <C, B extends AwsClientBuilder<B, C>> C build(B builder, String origin) {
    return builder
        .endpointOverride(URI.create(origin))
        .region(Region.US_EAST_1)
        .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, KEY)))
        .overrideConfiguration(all -> all.defaultProfileFile(ProfileFile.aggregator().build()))
        .build();
  }

  static ConverseRequest converse(String prompt) {
    Message message =
        Message.builder()
            .role(ConversationRole.USER)
            .content(ContentBlock.fromText(prompt))
            .build();
    return ConverseRequest.builder().modelId(MODEL).messages(message).build();
  }

  static String text(ConverseResponse answer) {
    return answer.output().message().content().get(0).text();
  }
}
