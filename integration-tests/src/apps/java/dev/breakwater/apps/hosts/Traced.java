package dev.breakwater.apps.hosts;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import java.util.List;

/** Calls in each way, each in a trace of its own, and prints the summary and the trace's id. */
public final class Traced {
  private Traced() {}

  public static void main(String[] args) throws Exception {
    var jdk = new JdkChat();
    try (var okHttp = new OkHttpChat()) {
      for (Chat chat :
          List.<Chat>of(jdk::callAsync, jdk::callAsync, jdk, okHttp, okHttp::callAsync)) {
        Span span = GlobalOpenTelemetry.getTracer("app").spanBuilder("work").startSpan();
        Scope scope = span.makeCurrent();
        try (scope) {
          System.out.println(chat.call() + " in " + span.getSpanContext().getTraceId());
        }
        span.end();
      }
    }
  }
}
