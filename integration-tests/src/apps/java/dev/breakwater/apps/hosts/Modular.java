package dev.breakwater.apps.hosts;

import okhttp3.OkHttpClient;

/** Says which modules it and OkHttp are, and calls in each way. */
public final class Modular {
  private Modular() {}

  public static void main(String[] args) throws Exception {
    Module okHttp = OkHttpClient.class.getModule();
    System.out.println(Modular.class.getModule());
    System.out.println((okHttp.getDescriptor().isAutomatic() ? "automatic " : "") + okHttp);
    try (var chat = new OkHttpChat()) {
      System.out.println(chat.call());
      System.out.println(chat.callAsync());
    }
    JdkChat.main(args);
  }
}
