package dev.breakwater.dialect;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The error codes that providers are known to use, and the status that each stands for. */
final class ErrorCodes {

  private static final Map<String, Integer> STATUSES = new HashMap<>();

  static {
    define(
        400,
        "invalid_request_error invalid_request invalid_prompt invalid_value invalid_image"
            + " invalid_image_url invalid_image_format invalid_base64_image image_too_large"
            + " image_parse_error unsupported_parameter unsupported_value context_length_exceeded"
            + " exceed_context_size_error content_filter content_policy_violation"
            + " image_content_policy_violation BadRequestError INVALID_ARGUMENT OUT_OF_RANGE"
            + " FAILED_PRECONDITION API_KEY_INVALID ValidationException"
            + " ServiceQuotaExceededException");
    define(401, "authentication_error invalid_api_key UNAUTHENTICATED");
    define(402, "billing_error openrouter_in_flight_budget");
    define(403, "permission_error PERMISSION_DENIED AccessDeniedException");
    define(
        404,
        "not_found_error model_not_found NOT_FOUND DeploymentNotFound ResourceNotFoundException");
    define(408, "ModelTimeoutException");
    define(413, "request_too_large");
    define(424, "ModelErrorException ModelStreamErrorException");
    define(
        429,
        "rate_limit_exceeded rate_limit_error rate_limited slow_down too_many_requests"
            + " insufficient_quota quota_exceeded credit_balance_exhausted"
            + " organization_spend_limit_exceeded project_spend_limit_exceeded"
            + " organization_usage_limit_exceeded enforced_spend_limit_reached RESOURCE_EXHAUSTED"
            + " ThrottlingException ModelNotReadyException dynamic_request_limited"
            + " dynamic_token_limited");
    define(498, "capacity_exceeded");
    define(499, "CANCELLED");
    define(500, "server_error api_error internal_error INTERNAL InternalServerException aborted");
    define(501, "not_supported_error");
    define(
        503,
        "server_is_overloaded service_unavailable unavailable_error UNAVAILABLE"
            + " ServiceUnavailableException insufficient_system_resource");
    define(504, "timeout_error TIMEOUT DEADLINE_EXCEEDED");
    define(529, "overloaded_error");
  }

  private ErrorCodes() {}

  /** The status of an error that came without one. What is unknown is the provider's failure. */
  static int status(ErrorBody error) {
    for (String code : error.codes()) {
      double number = Times.number(code);
      if (number >= 400 && number <= 599) {
        return (int) number;
      }
    }
    return STATUSES.getOrDefault(key(known(error)), 500);
  }

  /**
   * The error's code, if it is known or a short number. No test of form could tell any other code
   * from a key or a word of the prompt.
   */
  static String loggable(ErrorBody error, int status) {
    String known = known(error);
    if (known.isEmpty()) {
      for (String code : error.codes()) {
        if (code.matches("[0-9]{1,4}") && Integer.parseInt(code) != status) {
          return code;
        }
      }
    }
    return known;
  }

  private static String known(ErrorBody error) {
    for (String code : error.codes()) {
      if (STATUSES.containsKey(key(code)) && code.chars().allMatch(c -> c < 128)) {
        return code;
      }
    }
    return "";
  }

  private static void define(int status, String codes) {
    for (String code : codes.split(" ", -1)) {
      STATUSES.put(key(code), status);
    }
  }

  /** Bedrock spells an exception with a capital in a header, and without one in a stream. */
  private static String key(String code) {
    return code.toLowerCase(Locale.ROOT);
  }
}
