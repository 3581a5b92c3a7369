package dev.breakwater.demo.mock;

/** The text of one provider's wire format. {@link Api} says what each part is. */
interface Format {
  int INPUT_TOKENS = 10;
  int OUTPUT_TOKENS = 5;

  boolean serves(String path);

  String uri(String model, boolean stream);

  String requestBody(String model, String prompt, boolean stream);

  default boolean asksForStream(Received request) {
    return request.json().path("stream").asBoolean();
  }

  String answerBody(String model, String text);

  String errorBody(int status, String code, String message);

  default String usualCode(int status) {
    return switch (status) {
      case 401, 403 -> "invalid_api_key";
      case 429 -> "rate_limit_exceeded";
      default -> status < 500 ? "invalid_request_error" : "server_error";
    };
  }

  default String streamType() {
    return "text/event-stream";
  }

  String preamble(String model);

  String delta(String model, String text);

  String ending(String model, String text);

  default String ending(Received request, String text) {
    return ending(request.model(), text);
  }

  String errorEvent();
}
