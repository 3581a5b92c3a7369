package dev.breakwater.config;

/** From most to least talkative. */
public enum LogLevel {
  DEBUG,
  INFO,
  WARN,
  ERROR,
  OFF
}
