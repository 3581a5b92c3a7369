package dev.breakwater.apps.storms;

import dev.breakwater.it.storms.app.PlainHttp;
import dev.breakwater.it.storms.app.Player;

/** Sends each call once. It is the contender without protection, and the app under the agent. */
public final class PlainApp {
  private PlainApp() {}

  public static void main(String[] arguments) throws Exception {
    Player.serve(
        arguments[0],
        plan -> (ask, onOutput) -> PlainHttp.call(plan, plan.originOf(ask), ask, onOutput));
  }
}
