package dev.breakwater.client.jdk;

import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * An attempt's response. The client hands over its own object, with the TLS session and the
 * redirects, apart from the head; it is empty if the exchange failed in between.
 */
record Reply<T>(
    HttpResponse.ResponseInfo head, CompletableFuture<Optional<HttpResponse<T>>> response) {}
