package dev.breakwater.demo.mock;

import java.util.Arrays;

/**
 * Well-formed requests, answers, streams and errors, as each provider writes them. Every answer
 * reports 10 input tokens and 5 output tokens; a chat stream only if its request asks for that.
 */
public enum Api {
  CHAT(new ChatFormat()),
  RESPONSES(new ResponsesFormat()),
  ANTHROPIC(new AnthropicFormat()),
  GEMINI(new GeminiFormat()),
  OLLAMA(new OllamaFormat());

  @SuppressWarnings("ImmutableEnumChecker") // No format has state.
  private final Format format;

  Api(Format format) {
    this.format = format;
  }

  /** The API that a request's path names; OpenAI chat if it names none. */
  public static Api of(Received request) {
    String path = request.path();
    return Arrays.stream(values()).filter(api -> api.format.serves(path)).findFirst().orElse(CHAT);
  }

  /** The path and query of an inference call. */
  public String uri(String model, boolean stream) {
    return format.uri(model, stream);
  }

  public String requestBody(String model, String prompt, boolean stream) {
    return format.requestBody(model, prompt, stream);
  }

  public Reply answer(String model, String text) {
    return Reply.json(200, format.answerBody(model, text));
  }

  /** The answer that the request asks for: these deltas as a stream, or their text at once. */
  public Reply answer(Received request, String... deltas) {
    String text = String.join("", deltas);
    return format.asksForStream(request)
        ? unfinishedStream(request.model(), deltas).piece(format.ending(request, text))
        : answer(request.model(), text);
  }

  public Reply stream(String model, String... deltas) {
    return unfinishedStream(model, deltas).piece(ending(model, String.join("", deltas)));
  }

  /** The events that carry no output, then these deltas. Left like this, it is a clean cut. */
  public Reply unfinishedStream(String model, String... deltas) {
    Reply reply =
        Reply.status(200).header("content-type", format.streamType()).piece(format.preamble(model));
    for (String text : deltas) {
      reply = reply.piece(delta(model, text));
    }
    return reply;
  }

  /** An event that carries output. */
  public String delta(String model, String text) {
    return format.delta(model, text);
  }

  /** The events that finish a stream whose output was this text. */
  public String ending(String model, String text) {
    return format.ending(model, text);
  }

  /** A transient failure, reported inside a stream. */
  public String errorEvent() {
    return format.errorEvent();
  }

  /** An error with the code that this provider usually gives for the status. */
  public Reply error(int status) {
    return error(status, format.usualCode(status), "The mock provider failed with " + status + ".");
  }

  public Reply error(int status, String code, String message) {
    return Reply.json(status, format.errorBody(status, code, message));
  }
}
