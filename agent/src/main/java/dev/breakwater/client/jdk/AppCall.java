package dev.breakwater.client.jdk;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.jspecify.annotations.Nullable;

/** What the app passed to {@code send} or {@code sendAsync}. */
record AppCall<T>(
    HttpClient client,
    HttpRequest request,
    HttpResponse.BodyHandler<T> handler,
    HttpResponse.@Nullable PushPromiseHandler<T> pushHandler) {}
