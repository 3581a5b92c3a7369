package dev.breakwater.it.operating;

import static dev.breakwater.demo.mock.Api.CHAT;
import static dev.breakwater.it.harness.Expect.expect;
import static dev.breakwater.it.harness.Patience.await;
import static dev.breakwater.it.operating.Rig.AGENT_BEAN;
import static dev.breakwater.it.operating.Rig.ROUTE;
import static dev.breakwater.it.operating.Rig.SPARE_KEY;
import static dev.breakwater.it.operating.Rig.TRIPS;
import static dev.breakwater.it.operating.Rig.breaker;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import dev.breakwater.demo.mock.Behaviour;
import dev.breakwater.demo.mock.Reply;
import dev.breakwater.it.puppet.Call;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.AttributeChangeNotification;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;

/** This JVM lacks the agent's jar, and connects as JConsole does. */
class JmxIT {
  private static final String MAIN = breaker("primary", "main");

  @Test
  void anotherJvmReadsOperatesAndHearsABreaker() throws Exception {
    try (var rig = new Rig("JmxIT").with(TRIPS).with("retry.max-attempts=4").start()) {
      rig.chat();
      assertThat(rig.attribute(MAIN, "State")).isEqualTo("CLOSED");
      try (JMXConnector connector = connect(rig)) {
        MBeanServerConnection server = connector.getMBeanServerConnection();
        var bean = new ObjectName(MAIN);
        var heard = new CopyOnWriteArrayList<Object>();
        server.addNotificationListener(
            bean,
            (note, back) -> heard.add(((AttributeChangeNotification) note).getNewValue()),
            null,
            null);

        rig.primary.script(CHAT.error(503));
        expect(rig.chat()).status(503);
        assertThat(server.getAttribute(bean, "State")).isEqualTo("OPEN");
        assertThat(server.getAttribute(bean, "Health")).isEqualTo("UNHEALTHY");
        assertThat(server.getAttribute(bean, "Calls")).isEqualTo(2L);
        assertThat(server.getAttribute(bean, "Attempts")).isEqualTo(3L);
        assertThat(server.getAttribute(bean, "TimesOpened")).isEqualTo(1L);
        assertThat(server.getAttribute(bean, "SuccessRate")).isEqualTo(1 / 3.0);
        assertThat((String) server.getAttribute(bean, "LastFailure")).startsWith("503");
        assertThat(((CompositeData) server.getAttribute(bean, "LastChange")).get("to"))
            .isEqualTo("OPEN");
        assertThat(Instant.parse((String) server.getAttribute(bean, "NextProbeTime")))
            .isInTheFuture();

        server.invoke(bean, "forceClosed", null, null);
        expect(rig.chat()).outcome("exhausted", 4);
        rig.primary.behave(Behaviour.healthy());
        server.invoke(bean, "forceOpen", null, null);
        expect(rig.chat()).refused(503, "circuit-open");
        server.invoke(bean, "reset", null, null);
        expect(rig.chat()).status(200);
        await("four notifications").until(() -> heard.size() >= 4);
        assertThat(heard).containsExactly("OPEN", "FORCED_CLOSED", "FORCED_OPEN", "CLOSED");
      }
    }
  }

  @Test
  void everyValueIsADocumentedOpenTypeAndNoSecretShowsAnywhere() throws Exception {
    try (var rig = new Rig("JmxIT").withAdminPort().with(TRIPS).with(ROUTE)) {
      rig.with(
              "log.level=debug",
              "provider.spare.api-key=" + SPARE_KEY,
              "provider.spare.header.x-team=hush-header",
              "provider.spare.health.interval=50ms",
              "provider.spare.health.probe=/ping?key=hush-probe",
              "route.r.match-header=x-tenant: hush-tenant",
              "model.b.id=spare/backup",
              "model.b.price.input=2",
              "model.b.price.output=10")
          .start();
      rig.primary.script(CHAT.error(503, "hush-code", "hush-message"));
      rig.spare.scriptModel(
          "backup",
          Reply.json(
              200,
              """
          {"choices":[{"message":{"content":"hush-answer"},"finish_reason":"stop"}],
           "usage":{"prompt_tokens":1000,"completion_tokens":100}}"""));
      Call call =
          rig.request("main")
              .header("x-tenant", "hush-tenant")
              .header("authorization", "Bearer hush-app");
      expect(rig.app().call(call.withUrl(call.url() + "?key=hush-query"))).outcome("fallback");
      rig.awaitLog("retries 1");
      assertThat(rig.spare.requests("backup").get(0).headers())
          .containsEntry("x-team", "hush-header");

      assertThat(rig.attribute(breaker("spare", "backup"), "InputTokens")).isEqualTo(1000L);
      assertThat(rig.attribute(AGENT_BEAN, "Cost")).isEqualTo(0.003);
      assertThat((String[]) rig.attribute(AGENT_BEAN, "Routes"))
          .containsExactly("r: primary/* with x-tenant -> primary/*, spare/backup");
      String values = everyValue(rig);
      assertThat(values).contains("provider.spare.api-key", "java.net.http", "hooked", "enforce");
      assertThat(values + rig.log() + rig.get("/status") + rig.get("/metrics"))
          .doesNotContain(SPARE_KEY, "hush", "Question");
    }
  }

  @Test
  void eachInferenceTargetHasABeanOfItsOwn() throws Exception {
    try (var rig = new Rig("JmxIT").start()) {
      rig.app().call(Call.get(rig.primary.url() + "/v1/files"));
      rig.chat("llama3:8b");
      rig.chat();
      rig.attribute(MAIN, "State");
      Path file = rig.app().fork().settingsFile();
      Files.writeString(file, "provider.primary.url=" + rig.spare.url() + "/v1");
      rig.invoke(AGENT_BEAN, "reload");
      rig.app().call(rig.request(rig.spare, "main"));

      String second = MAIN + ",origin=" + ObjectName.quote(rig.spare.url());
      assertThat(rig.attribute(second, "Origin")).isEqualTo(rig.spare.url());
      try (JMXConnector connector = connect(rig)) {
        assertThat(
                connector
                    .getMBeanServerConnection()
                    .queryNames(new ObjectName("breakwater:*"), null))
            .map(ObjectName::toString)
            .containsExactlyInAnyOrder(
                AGENT_BEAN, MAIN, second, breaker("primary", "\"llama3:8b\""));
      }
    }
  }

  private static String everyValue(Rig rig) throws Exception {
    String manual = Files.readString(Path.of("..", "docs", "operating.md"));
    var values = new ArrayList<Object>();
    try (JMXConnector connector = connect(rig)) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      for (ObjectName bean : server.queryNames(new ObjectName("breakwater:*"), null)) {
        for (MBeanAttributeInfo attribute : server.getMBeanInfo(bean).getAttributes()) {
          assertThat(attribute.getDescriptor().getFieldValue("openType")).isNotNull();
          assertThat(manual).contains("`" + attribute.getName() + "`");
          values.add(server.getAttribute(bean, attribute.getName()));
        }
      }
    }
    return Arrays.deepToString(values.toArray());
  }

  @SuppressWarnings("BanJNDI") // The address is that of the test's own fork.
  private static JMXConnector connect(Rig rig) throws Exception {
    VirtualMachine jvm = VirtualMachine.attach(String.valueOf(rig.app().fork().process().pid()));
    try {
      return JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent()));
    } finally {
      jvm.detach();
    }
  }
}
