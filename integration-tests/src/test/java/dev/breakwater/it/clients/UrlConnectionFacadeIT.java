package dev.breakwater.it.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.demo.mock.MockCertificate;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.demo.mock.Received;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.demo.mock.Transport;
import dev.breakwater.it.harness.Apps;
import dev.breakwater.it.harness.Fork;
import dev.breakwater.it.harness.Jvm;
import java.util.List;
import org.junit.jupiter.api.Test;

class UrlConnectionFacadeIT {
  private static final String TOUR = "dev.breakwater.apps.UrlConnectionTour";

  @Test
  void anAppSeesWhatItWouldSeeOfARealConnection() {
    try (var mock = MockProvider.start(Transport.TLS_HTTP1)) {
      mock.behave(UrlConnectionFacadeIT::replyTo);
      String real = tour(new Jvm("tour").withoutAgent(), mock);
      // Only a guarded call gets over this.
      mock.scriptPath("/204", Reply.status(503).body(""), withHeaders(Reply.status(204).body("")));

      String guarded = tour(new Jvm("tour").settings("hosts=" + mock.authority()), mock);

      assertThat(real).contains("echo: POST Bearer hidden second one two");
      assertThat(guarded).isEqualTo(real);
    }
  }

  private static Reply replyTo(Received sent) {
    if (sent.path().equals("/echo")) {
      var headers = sent.headers();
      return Reply.status(200)
          .body(
              String.join(
                  " ",
                  sent.method(),
                  headers.get("authorization"),
                  headers.get("x-set"),
                  sent.text()));
    }
    int status = Integer.parseInt(sent.path().substring(1));
    return withHeaders(status == 204 ? Reply.status(204).body("") : Reply.json(status, "{}"));
  }

  private static Reply withHeaders(Reply reply) {
    return reply.header("location", "/200").header("x-twice", "a").header("X-Twice", "b");
  }

  private static String tour(Jvm jvm, MockProvider mock) {
    MockCertificate.trustOptions().forEach(jvm::options);
    try (Fork fork = jvm.classPath(Apps.classPath(TOUR, List.of())).start(TOUR, mock.url())) {
      assertThat(fork.awaitExit()).as("%s", fork).isZero();
      fork.assertNoJvmWarning();
      return fork.stdout();
    }
  }
}
