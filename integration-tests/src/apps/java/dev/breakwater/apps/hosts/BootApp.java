package dev.breakwater.apps.hosts;

import okhttp3.OkHttpClient;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** Says where OkHttp comes from, calls in each way, and waits for stdin to end. */
@EnableAutoConfiguration
public class BootApp {
  public static void main(String[] args) {
    SpringApplication.run(BootApp.class, args);
  }

  @Bean
  ApplicationRunner calls() {
    return arguments -> {
      System.out.println(OkHttpClient.class.getResource("OkHttpClient.class"));
      try (var chat = new OkHttpChat()) {
        System.out.println(chat.call());
        System.out.println(chat.callAsync());
      }
      System.out.println(new JdkChat().call());
      System.in.readAllBytes();
    };
  }
}
