package dev.breakwater.it.sdks;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Scene;
import org.junit.jupiter.api.BeforeEach;

/** The part of {@link SdkSuite} that needs neither streams nor routes. */
abstract class PlainSdkSuite implements PlainScenarios {
  private final Client client;
  private final Api api;
  private final Habits habits;
  private boolean warm;

  PlainSdkSuite(Client client, Api api, Habits habits) {
    this.client = client;
    this.api = api;
    this.habits = habits;
  }

  /** Loading the SDK's classes must not count in a scenario's times. */
  @BeforeEach
  synchronized void warmUpOnce(Scene scene) {
    if (!warm) {
      warm = true;
      try (var unguarded = MockProvider.start(scene.transport())) {
        warmUp(scene, unguarded);
      }
    }
  }

  void warmUp(Scene scene, MockProvider mock) {
    mock.script(answer());
    expectText(scene.call(prompt(scene).withUrl(mock.url())), TEXT);
  }

  @Override
  public Client client() {
    return client;
  }

  @Override
  public Api api() {
    return api;
  }

  @Override
  public Habits habits() {
    return habits;
  }
}
