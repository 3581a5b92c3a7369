package dev.breakwater.it.storms;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.it.storms.app.Plan.Style;
import java.util.List;
import java.util.function.Supplier;

/** One workload: what the provider does, which calls meet it, and what is measured. */
final class Storm {
  final String name;
  final Supplier<Weather> weather;
  final Load load;
  Style style = Style.OPEN;
  Api api = Api.CHAT;
  boolean hasSpare;
  List<String> settings = List.of();
  List<Measure> measures = List.of();

  Storm(String name, Supplier<Weather> weather, Load load) {
    this.name = name;
    this.weather = weather;
    this.load = load;
  }

  Storm called(Style how) {
    style = how;
    return this;
  }

  Storm through(Api other) {
    api = other;
    return this;
  }

  /** Adds a healthy second provider, and for the agent a route to it. */
  Storm withSpare() {
    hasSpare = true;
    return this;
  }

  /** The agent's settings for this storm's provider. */
  Storm setting(String... lines) {
    settings = List.of(lines);
    return this;
  }

  Storm measuring(Measure... all) {
    measures = List.of(all);
    return this;
  }

  /** When its last call is due. */
  double seconds() {
    var asks = load.asks(0);
    return asks.get(asks.size() - 1).due();
  }
}
