package dev.breakwater.demo.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * An ordinary app: it answers each line of its input with a line of output. The SDK has its default
 * settings, two retries included, and nothing here knows of Breakwater.
 */
public final class ShopAssistant {
  private ShopAssistant() {}

  public static void main(String[] args) throws InterruptedException {
    OpenAIClient client = OpenAIOkHttpClient.fromEnv();
    ExecutorService clerks = Executors.newCachedThreadPool();
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .map(question -> new Workflow(client, question))
        .forEach(workflow -> clerks.execute(() -> System.out.println(workflow.run())));
    clerks.shutdown();
    clerks.awaitTermination(10, MINUTES);
    client.close();
  }
}
