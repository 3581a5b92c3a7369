package dev.breakwater.it.soak.app;

import dev.breakwater.it.puppet.Call;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What the app does with one call. Its number and the seed decide all of it.
 *
 * @param id is in the prompt, and comes back in every answer and error
 */
public record Order(
    String id, String model, boolean streamed, Call.BodyKind bodyKind, int padding, Habit habit) {
  /** Has timeouts in the settings, and a provider that stalls. */
  public static final String TIMED = "timed";

  /** Gets rate limits, which slow all its calls down. */
  public static final String LIMITED = "limited";

  /** Has a provider that fails more often than not, so that its breaker keeps moving. */
  public static final String SHAKY = "shaky";

  /** How the app treats the call. */
  public enum Habit {
    READS,
    CANCELS_EARLY,
    CLOSES_UNREAD,
    CLOSES_HALF_WAY,
    CANCELS_HALF_WAY,
    ABANDONS
  }

  static Order draw(long number, SplittableRandom dice) {
    int share = dice.nextInt(100);
    String model =
        share < 1
            ? LIMITED
            : share < 4 ? SHAKY : share < 20 ? TIMED : share < 22 ? "rare" + number : "main";
    List<Habit> habits = List.of(Habit.values());
    return new Order(
        "<" + number + ">",
        model,
        dice.nextBoolean(),
        List.of(Call.BodyKind.values()).get(dice.nextInt(10) < 8 ? 0 : dice.nextInt(1, 3)),
        dice.nextInt(100) == 0 ? dice.nextInt(200_000) : dice.nextInt(2000),
        dice.nextInt(100) < 88 ? Habit.READS : habits.get(dice.nextInt(1, habits.size())));
  }

  Call toCall(String origin) {
    String body =
        "{\"messages\":[{\"role\":\"user\",\"content\":\"%s%s\"}],\"stream\":%b,\"model\":\"%s\"}"
            .formatted(id, "x".repeat(padding), streamed, model);
    Call call =
        Call.post(origin + "/v1/chat/completions", body)
            .header("authorization", "Bearer sk-soak")
            .withBodyKind(bodyKind);
    return streamed ? call.asStream() : call;
  }
}
