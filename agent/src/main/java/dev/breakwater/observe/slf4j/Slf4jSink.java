package dev.breakwater.observe.slf4j;

import dev.breakwater.config.LogLevel;
import dev.breakwater.log.Log;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Linked against the app's own SLF4J, so it uses only what 1.7 and 2 have in common. */
public final class Slf4jSink implements Log.Sink {
  private final Logger logger = LoggerFactory.getLogger("dev.breakwater");

  @Override
  public void write(LogLevel level, String message) {
    switch (level) {
      case DEBUG -> logger.debug(message);
      case INFO -> logger.info(message);
      case WARN -> logger.warn(message);
      case ERROR, OFF -> logger.error(message);
    }
  }
}
