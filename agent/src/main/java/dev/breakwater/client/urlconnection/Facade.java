package dev.breakwater.client.urlconnection;

import java.net.HttpURLConnection;

/** What the two facades, which cannot share a superclass, keep in protected fields. */
interface Facade {

  HttpURLConnection settings();

  /** Negative unless the app has declared one. */
  long fixedLength();

  /** Negative unless the app has asked for chunks. */
  int chunkLength();

  boolean isConnected();

  /** From now on the settings are fixed, but for the method. */
  void markConnected(String method);
}
