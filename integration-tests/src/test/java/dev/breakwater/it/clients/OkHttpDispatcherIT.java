package dev.breakwater.it.clients;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;

import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.harness.App;
import dev.breakwater.it.harness.Jvm;
import dev.breakwater.it.puppet.Call;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Under {@code enqueue}, a call that waits in the agent keeps one of the dispatcher's slots. */
class OkHttpDispatcherIT {
  private static final int MORE_THAN_THE_SLOTS = 80;

  @ParameterizedTest
  @ValueSource(strings = {Clients.OKHTTP_3, Clients.OKHTTP_4, Clients.OKHTTP_5})
  void callsHeldForOneModelDoNotStarveAnother(String version) {
    try (var mock = MockProvider.start().scriptModel("ill", CHAT.error(503))) {
      Jvm jvm =
          new Jvm("OkHttpDispatcherIT")
              .settings(
                  "hosts=" + mock.authority(),
                  "breaker.failure-threshold=1",
                  "breaker.open-duration=45s",
                  "breaker.hold=55s");
      try (App app = App.start(Clients.okHttpAsync(version), jvm)) {
        expect(app.call(chat(mock, "well", 0))).status(200);
        List<App.Running> held =
            IntStream.range(0, MORE_THAN_THE_SLOTS)
                .mapToObj(number -> app.begin(chat(mock, "ill", number)))
                .toList();

        expect(app.call(chat(mock, "well", 1))).status(200).untouched();
        held.forEach(App.Running::cancel);
      }
    }
  }

  private static Call chat(MockProvider mock, String model, int number) {
    return Call.post(
        mock.url() + CHAT.uri(model, false), CHAT.requestBody(model, "No. " + number, false));
  }
}
