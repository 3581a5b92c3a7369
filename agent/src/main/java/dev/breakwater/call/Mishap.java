package dev.breakwater.call;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.concurrent.CancellationException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** What a client's exception means. */
public enum Mishap {
  /** No connection came about, so the provider did no work. */
  NOT_SENT,
  /** The server's certificate was refused, which trying again does not cure. */
  UNTRUSTED,
  /** The connection broke, perhaps after the provider had the request. */
  BROKEN,
  /** A timeout of the app's own ran out after sending. */
  APP_TIMEOUT,
  CANCELLED,
  /** Nothing to do with the provider, such as a closed client or a bug in an interceptor. */
  APP_FAULT;

  private static final int DEEPEST_CAUSE = 10;

  /** Goes by the JDK's own exception types, anywhere in the chain of causes. */
  public static Mishap of(Throwable failure) {
    if (causedBy(failure, CertificateException.class)
        || causedBy(failure, SSLPeerUnverifiedException.class)) {
      return UNTRUSTED;
    }
    if (causedBy(failure, ConnectException.class)
        || causedBy(failure, UnknownHostException.class)
        || causedBy(failure, NoRouteToHostException.class)
        || causedBy(failure, UnresolvedAddressException.class)
        || causedBy(failure, SSLHandshakeException.class)) {
      return NOT_SENT;
    }
    if (causedBy(failure, SocketTimeoutException.class)) {
      return APP_TIMEOUT;
    }
    if (causedBy(failure, InterruptedIOException.class)
        || causedBy(failure, InterruptedException.class)
        || causedBy(failure, ClosedByInterruptException.class)
        || causedBy(failure, CancellationException.class)) {
      return CANCELLED;
    }
    return causedBy(failure, IOException.class) ? BROKEN : APP_FAULT;
  }

  public static boolean causedBy(Throwable failure, Class<? extends Throwable> type) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
      if (type.isInstance(cause)) {
        return true;
      }
      cause = cause.getCause();
    }
    return false;
  }
}
