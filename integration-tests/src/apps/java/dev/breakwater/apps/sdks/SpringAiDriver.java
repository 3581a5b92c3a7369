package dev.breakwater.apps.sdks;

import java.util.function.Consumer;
import org.springframework.ai.chat.model.ChatModel;

/** What Spring AI's versions and modules have in common. */
public abstract class SpringAiDriver extends SdkDriver<ChatModel> {
  @Override
  String ask(ChatModel model, String prompt) {
    return model.call(prompt);
  }

  @Override
  void stream(ChatModel model, String prompt, Consumer<String> onText) {
    model.stream(prompt).doOnNext(onText).blockLast();
  }
}
