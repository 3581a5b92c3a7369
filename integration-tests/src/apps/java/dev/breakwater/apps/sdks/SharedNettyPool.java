package dev.breakwater.apps.sdks;

import reactor.netty.http.HttpResources;

/** The connections of every Reactor Netty client that has no pool of its own. */
final class SharedNettyPool {
  private SharedNettyPool() {}

  static void close() {
    HttpResources.disposeLoopsAndConnections();
  }
}
