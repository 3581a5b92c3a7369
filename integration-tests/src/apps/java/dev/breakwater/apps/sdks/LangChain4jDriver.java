package dev.breakwater.apps.sdks;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** What LangChain4j's modules have in common. */
public abstract class LangChain4jDriver extends SdkDriver<LangChain4jDriver.Models> {
  record Models(ChatModel plain, StreamingChatModel streaming) {}

  @Override
  String ask(Models models, String prompt) {
    return models.plain().chat(prompt);
  }

  @Override
  void stream(Models models, String prompt, Consumer<String> onText) throws Exception {
    var end = new CompletableFuture<ChatResponse>();
    var handler =
        new StreamingChatResponseHandler() {
          @Override
          public void onPartialResponse(String text) {
            onText.accept(text);
          }

          @Override
          public void onCompleteResponse(ChatResponse response) {
            end.complete(response);
          }

          @Override
          public void onError(Throwable failure) {
            end.completeExceptionally(failure);
          }
        };
    models.streaming().chat(prompt, handler);
    end.get();
  }
}
