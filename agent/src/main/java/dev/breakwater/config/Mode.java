package dev.breakwater.config;

/** Whether the agent changes calls, only reports what it would have done, or stays out. */
public enum Mode {
  ENFORCE,
  OBSERVE,
  OFF
}
