package dev.breakwater.client.jetty;

import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.jspecify.annotations.Nullable;

/** The app's request, with the parts of it that Jetty does not show. */
record AppRequest(
    HttpRequest request,
    HttpClient client,
    Request.@Nullable QueuedListener queued,
    Request.@Nullable BeginListener begin,
    Request.@Nullable HeadersListener headers,
    Request.@Nullable CommitListener commit,
    Request.@Nullable ContentListener content,
    Request.@Nullable SuccessListener success,
    Request.@Nullable FailureListener failure) {

  /** Listeners that may add headers hear of every attempt; the others hear of each event once. */
  void lendListeners(Request attempt, boolean first, boolean sentBefore) {
    attempt.onRequestBegin(begin).onRequestHeaders(headers);
    if (first) {
      attempt.onRequestQueued(queued);
    }
    if (!sentBefore) {
      attempt.onRequestCommit(commit).onRequestContent(content).onRequestSuccess(success);
    }
  }
}
