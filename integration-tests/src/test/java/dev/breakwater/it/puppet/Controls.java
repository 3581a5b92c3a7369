package dev.breakwater.it.puppet;

import java.util.List;
import java.util.Map;

/** What a test can tell the puppet to do. A call is known by the number that started it. */
public interface Controls {
  int start(Call call);

  /** Waits for the response, then reads until it has this many bytes, the end, or a failure. */
  Outcome read(int call, int bytes);

  void close(int call);

  void cancel(int call);

  void interrupt(int call);

  /** Forgets the call without closing its response. */
  void abandon(int call);

  /** Makes whole calls, with {@code {n}} in the body numbered, and counts their summaries. */
  Map<String, Integer> bulk(Call template, int count, int concurrency);

  Object attribute(String bean, String name);

  Object invoke(String bean, String operation);

  /** Each live thread as its name, followed by its stack. */
  List<String> threads();

  void collectGarbage();

  void shutDownClient();
}
