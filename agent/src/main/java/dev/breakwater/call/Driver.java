package dev.breakwater.call;

/** Runs a call by polling it: again after each wake-up, and at the instant that it asks for. */
interface Driver {

  /**
   * Asks for a poll soon, but not on this thread, which may hold a lock or belong to another call.
   */
  void wakeLater();

  /** Asks for a poll from the call's own attempt. It may run on this thread. */
  void wake();

  boolean blocksPlatformThread();
}
