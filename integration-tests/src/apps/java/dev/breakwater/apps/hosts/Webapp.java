package dev.breakwater.apps.hosts;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionException;
import org.slf4j.LoggerFactory;

/** As it starts, it makes two calls that cannot be saved, and then two that are. */
public final class Webapp implements ServletContextListener {
  @Override
  public void contextInitialized(ServletContextEvent event) {
    LoggerFactory.getLogger(Webapp.class).info("starting");
    try (var chat = new OkHttpChat()) {
      System.out.println(chat.call());
      try {
        System.out.println(chat.callAsync());
      } catch (CompletionException failure) {
        System.out.println(failure.getCause() instanceof IOException ? "IOException" : failure);
      }
      System.out.println(chat.call());
      System.out.println(chat.callAsync());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
