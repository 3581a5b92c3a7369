package dev.breakwater.apps.hosts;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;

/** Compiles for Java 8. It prints the status of one call. */
public final class Java8App {
  private Java8App() {}

  public static void main(String[] args) throws IOException {
    URI url = URI.create(System.getProperty("chat.url"));
    System.out.println(((HttpURLConnection) url.toURL().openConnection()).getResponseCode());
  }
}
