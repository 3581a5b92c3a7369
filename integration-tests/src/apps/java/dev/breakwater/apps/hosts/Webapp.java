package dev.breakwater.apps.hosts;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionException;
import org.slf4j.LoggerFactory;

/** As it starts, it makes two calls that are saved and then two that cannot be. */
public final class Webapp implements ServletContextListener {
  @Override
  public void contextInitialized(ServletContextEvent event) {
    LoggerFactory.getLogger(Webapp.class).info("starting");
    try (var chat = new OkHttpChat()) {
      System.out.println(chat.call());
      System.out.println(chat.callAsync());
      System.out.println(chat.call());
      System.out.println(chat.callAsync());
    } catch (CompletionException failure) {
      System.out.println(failure.getCause() instanceof IOException ? "IOException" : failure);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
