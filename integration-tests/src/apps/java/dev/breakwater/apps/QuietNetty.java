package dev.breakwater.apps;

/** From Java 24 the JVM warns of Netty's own Unsafe and native code, and a warning fails a test. */
final class QuietNetty {
  private QuietNetty() {}

  static void beforeItLoads() {
    if (Runtime.version().feature() >= 24) {
      System.setProperty("io.netty.noUnsafe", "true");
      System.setProperty("io.netty.transport.noNative", "true");
      System.setProperty("io.netty.handler.ssl.noOpenSsl", "true");
    }
  }
}
