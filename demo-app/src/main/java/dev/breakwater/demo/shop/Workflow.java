package dev.breakwater.demo.shop;

import com.openai.client.OpenAIClient;
import com.openai.errors.OpenAIException;
import com.openai.models.chat.completions.ChatCompletion;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Takes one question through all steps. A step is skipped if one that it needs has failed. */
final class Workflow {
  private final OpenAIClient client;
  private final String question;
  private final Map<Step, String> results = new HashMap<>();

  Workflow(OpenAIClient client, String question) {
    this.client = client;
    this.question = question;
  }

  /** Returns a line with the model that did each step, and the answer. */
  String run() {
    var report = new StringJoiner(" ");
    for (Step step : Step.ALL) {
      report.add(step.name() + "=" + run(step));
    }
    return report + " | " + results.getOrDefault(Step.ANSWER, "Sorry, please try again later.");
  }

  private String run(Step step) {
    if (!results.keySet().containsAll(step.needs())) {
      return "SKIPPED";
    }
    var prompt =
        ChatCompletionCreateParams.builder()
            .model(step.model())
            .putAdditionalHeader("x-step", step.name())
            .addSystemMessage(step.instruction());
    step.needs().forEach(need -> prompt.addSystemMessage(need.name() + ": " + results.get(need)));
    try {
      ChatCompletion completion =
          client.chat().completions().create(prompt.addUserMessage(question).build());
      results.put(step, completion.choices().get(0).message().content().orElse(""));
      return completion.model();
    } catch (OpenAIException e) {
      return "FAILED";
    }
  }
}
