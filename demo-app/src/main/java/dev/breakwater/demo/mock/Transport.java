package dev.breakwater.demo.mock;

/** What a mock provider speaks on its port. */
public enum Transport {
  /** HTTP/1.1, or HTTP/2 for a client that starts with it. Upgrade requests are ignored. */
  PLAIN,
  /** TLS that offers HTTP/1.1 only. */
  TLS_HTTP1,
  /** TLS that offers HTTP/2 first, then HTTP/1.1. */
  TLS_HTTP2
}
