package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.operating.Rig.AGENT_BEAN;
import static dev.breakwater.it.operating.Rig.AWKWARD_MODELS;
import static dev.breakwater.it.operating.Rig.TRIPS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.breakwater.it.fleet.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The page in headless Chromium. Its screenshots are left in target/page. */
@Tag("matrix")
class PageIT {
  private ChromeDriver browser;

  @BeforeEach
  void openBrowser() {
    var service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Program.find("chromedriver"))
            .build();
    var options = new ChromeOptions().setBinary(Program.find("chromium"));
    options.addArguments(
        "--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1280,1000");
    // The browser has errands of its own, and tests talk to loopback only.
    options.addArguments(
        "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    browser = new ChromeDriver(service, options);
  }

  @AfterEach
  void closeBrowser() {
    browser.quit();
  }

  @Test
  void thePageFollowsAStormLiveAndShowsNamesAsText() throws IOException {
    try (var rig = new Rig("PageIT").withAdminPort().with(TRIPS)) {
      rig.with("route.r.match=primary/main", "route.r.targets=primary/*, spare/backup")
          .start()
          .get("/");
      browser.get(rig.adminUrl());
      awaitText("banners", "No call to a guarded host yet");
      var load = new Load(rig);
      awaitText("banners", "All calm");
      awaitBars("passed");

      rig.primary.script(CHAT.error(503));
      awaitText("banners", "Open, and covered by a route: primary/main");
      awaitText("changes", "last failure 503");
      awaitBars("failed");
      assertThat(load.stop()).containsOnlyKeys("200");
      long saved = (Long) rig.attribute(AGENT_BEAN, "SavedCalls");
      await("the calls saved")
          .until(() -> text("totals").replaceAll("[,.\\s]", "").contains("Saved" + saved));

      AWKWARD_MODELS.forEach(rig::chat);
      AWKWARD_MODELS.forEach(model -> awaitText("targets", model.replace("\r", "")));
      awaitText("banners", "Open, with no usable fallback");
      assertThat(browser.findElements(By.cssSelector("main script, main img"))).isEmpty();
      assertThat(browser.getTitle()).isEqualTo("Outage · Breakwater");
      assertThat(screenshot("light")).isNotEqualTo(screenshot("dark"));

      rig.rewriteSettings("mode=observe");
      awaitText("totals", "Would have retried");
      screenshot("light");
      assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }
    awaitText("banners", "The agent cannot be reached");
  }

  @Test
  void thePageShowsTheFleetAndItsLoss() {
    try (var redis = new RedisServer().start();
        var rig = new Rig("PageIT").withAdminPort()) {
      rig.with("fleet.url=" + redis.url(), "fleet.name=shop").start().get("/");
      browser.get(rig.adminUrl());
      awaitText("fleet", "shop1 JVM");
      assertThat(browser.findElement(By.id("fleet")).isDisplayed()).isTrue();
      redis.kill();
      awaitText("fleet", "Aloneno connection");
    }
  }

  private String text(String id) {
    return ((String)
            browser.executeScript("return document.getElementById(arguments[0]).textContent", id))
        .replace("\r", "");
  }

  private void awaitText(String id, String expected) {
    await(id).untilAsserted(() -> assertThat(text(id)).contains(expected));
  }

  private void awaitBars(String kind) {
    String anyTall =
        "return [...document.querySelectorAll('.chart .' + arguments[0])].some(bar => bar.offsetHeight > 0)";
    await(kind + " attempts in a chart")
        .until(() -> browser.executeScript(anyTall, kind).equals(true));
  }

  /** Returns the page's background colour in that scheme. */
  private String screenshot(String scheme) throws IOException {
    var feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    Path folder = Files.createDirectories(Path.of("target", "page"));
    Files.write(folder.resolve(scheme + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    return browser.findElement(By.tagName("body")).getCssValue("background-color");
  }
}
