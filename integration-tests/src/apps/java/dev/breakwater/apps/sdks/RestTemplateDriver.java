package dev.breakwater.apps.sdks;

import java.io.IOException;
import java.util.function.Consumer;
import org.springframework.http.HttpEntity;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestTemplate;

/** A bare RestTemplate, which uses HttpURLConnection. */
public final class RestTemplateDriver extends SdkDriver<String> {
  private final RestTemplate template = new RestTemplate();

  @Override
  String connect(String origin) {
    return origin + ChatJson.PATH;
  }

  @Override
  String ask(String url, String prompt) throws IOException {
    return ChatJson.text(template.postForObject(url, chat(prompt, false), byte[].class));
  }

  @Override
  void stream(String url, String prompt, Consumer<String> onText) throws IOException {
    template.execute(
        url,
        HttpMethod.POST,
        template.httpEntityCallback(chat(prompt, true)),
        response -> {
          ChatJson.read(response.getBody(), onText);
          return null;
        });
  }

  private static HttpEntity<String> chat(String prompt, boolean stream) throws IOException {
    var headers = new HttpHeaders();
    headers.setContentType(MediaType.APPLICATION_JSON);
    headers.setBearerAuth(KEY);
    return new HttpEntity<>(ChatJson.request(prompt, stream), headers);
  }
}
