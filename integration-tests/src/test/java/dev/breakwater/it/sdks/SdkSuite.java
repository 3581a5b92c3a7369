package dev.breakwater.it.sdks;

import dev.breakwater.demo.mock.Api;
import dev.breakwater.demo.mock.MockProvider;
import dev.breakwater.it.harness.Client;
import dev.breakwater.it.harness.Scene;

/** What an app sees of the agent through a real SDK. A subclass says what its SDK does alone. */
abstract class SdkSuite extends PlainSdkSuite implements StreamedScenarios, RoutedScenarios {
  SdkSuite(Client client, Api api, Habits habits) {
    super(client, api, habits);
  }

  @Override
  void warmUp(Scene scene, MockProvider mock) {
    super.warmUp(scene, mock);
    mock.script(api().stream(Scene.MODEL, TEXT));
    expectText(scene.call(prompt(scene).withUrl(mock.url()).asStream()), TEXT);
  }
}
