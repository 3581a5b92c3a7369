package dev.breakwater.demo.mock;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Chooses the reply to a request. It runs on an event loop, so it must not block. */
@FunctionalInterface
public interface Behaviour {
  Reply reply(Received request);

  /** A good answer in the form that the request asks for, streamed or not. */
  static Behaviour healthy() {
    return request -> Api.of(request).answer(request, "Hello", " from", " the mock.");
  }

  /** The replies in order, and from then on the last one. */
  static Behaviour script(Reply... replies) {
    List<Reply> script = List.of(replies);
    var next = new AtomicInteger();
    return request -> script.get(next.getAndUpdate(n -> Math.min(n + 1, script.size() - 1)));
  }
}
