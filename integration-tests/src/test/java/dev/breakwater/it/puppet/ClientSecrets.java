package dev.breakwater.it.puppet;

/** What a driver gives its client to add to requests: in headers, and to answer a challenge. */
public final class ClientSecrets {
  public static final String USER = "app";
  public static final String SECRET = "planted-in-the-client";

  private ClientSecrets() {}
}
