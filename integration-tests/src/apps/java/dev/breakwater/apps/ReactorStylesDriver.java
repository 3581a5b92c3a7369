package dev.breakwater.apps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.breakwater.it.puppet.Call;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.codec.http.cookie.DefaultCookie;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.client.HttpClient;

/** Uses Reactor Netty in the way that the header x-style names, and returns only a text. */
public final class ReactorStylesDriver extends ReactorDriver {
  public ReactorStylesDriver() {}

  @Override
  Mono<Response> exchange(Call call) {
    return text(call)
        .map(text -> new Response(200, Map.of(), new ByteArrayInputStream(text.getBytes(UTF_8))));
  }

  private Mono<String> text(Call call) {
    HttpClient client = client(call).headers(headers -> call.headers().forEach(headers::set));
    URI uri = URI.create(call.url());
    var body = ByteBufFlux.fromString(Mono.just(call.body()), UTF_8, ByteBufAllocator.DEFAULT);
    var post = client.post().uri(uri);
    return switch (call.headers().getOrDefault("x-style", "responseContent")) {
      case "response" ->
          post.send(body).response().map(head -> head.status() + " " + head.version());
      case "responseConnection" ->
          post.send(body)
              .responseConnection(
                  (head, live) -> live.inbound().receive().aggregate().asString(UTF_8))
              .single();
      case "baseUrl" ->
          content(
              client.baseUrl("http://" + uri.getAuthority()).post().uri(uri.getPath()).send(body));
      case "hostAndPort" ->
          content(
              client.host(uri.getHost()).port(uri.getPort()).post().uri(uri.getPath()).send(body));
      case "deferred" ->
          content(
              client
                  .headersWhen(headers -> Mono.just(headers.set("x-late", "yes")))
                  .post()
                  .uri(Mono.just(call.url()))
                  .send(body));
      case "form" -> content(post.sendForm((head, form) -> form.attr("a", "b c")));
      case "file" ->
          Mono.using(
              () -> Files.writeString(Files.createTempFile("upload", ".json"), call.body()),
              (Path file) -> content(post.send((head, out) -> out.sendFile(file))),
              file -> file.toFile().delete());
      case "redirect" ->
          client
              .followRedirect(true)
              .post()
              .uri(uri)
              .send(body)
              .response()
              .map(head -> head.redirectedFrom()[0] + " " + head.resourceUrl());
      case "cookie" ->
          content(
              client
                  .doOnRequest((head, live) -> head.addCookie(new DefaultCookie("id", "planted")))
                  .post()
                  .uri(uri)
                  .send(body));
      case "threads" -> {
        var connections = new AtomicReference<Thread>();
        yield client
            .doOnResponse((head, live) -> connections.set(Thread.currentThread()))
            .post()
            .uri(uri)
            .send(body)
            .responseSingle(
                (head, answer) ->
                    answer.map(
                        all -> Thread.currentThread().equals(connections.get()) ? "one" : "two"));
      }
      default -> content(post.send(body));
    };
  }

  private static Mono<String> content(HttpClient.ResponseReceiver<?> request) {
    return request.responseContent().aggregate().asString(UTF_8);
  }
}
