package dev.breakwater.call;

import org.jspecify.annotations.Nullable;

/** A response body on its way from a client, past an attempt, to the app. */
sealed interface Body permits PulledBody, PushedBody {

  /** Whether the client has no more to deliver. */
  boolean isOver();

  /** Lets go of the connection. A reader gets the held bytes, then this failure or a clean end. */
  void drop(@Nullable Throwable tail);
}
