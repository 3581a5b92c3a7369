package dev.breakwater.dialect;

/** What a failed answer says about the provider, the account or the request. */
public enum FailureKind {
  /** The provider failed, and may not the next time. Counts toward the breaker. */
  TRANSIENT,
  /** The provider failed in a way that is not to be retried there. Counts toward the breaker. */
  UNAVAILABLE,
  /** Too much, too soon: wait and pace. */
  RATE_LIMIT,
  /** Money or a long quota has run out for this credential. */
  QUOTA,
  /** The request itself is at fault. */
  REQUEST,
  /** The credential is wrong, or may not do this. */
  ACCESS
}
