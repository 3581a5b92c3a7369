package dev.breakwater.apps.hosts;

import java.io.IOException;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.entity.ContentType;
import org.apache.http.entity.StringEntity;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.util.EntityUtils;

public final class Apache4Chat implements Chat {
  @Override
  public String call() throws IOException {
    var post = new HttpPost(URL);
    post.setEntity(new StringEntity(Chat.body(), ContentType.APPLICATION_JSON));
    try (var client = HttpClients.createDefault();
        var response = client.execute(post)) {
      return Chat.summary(
          response.getStatusLine().getStatusCode(),
          name -> response.containsHeader(name) ? response.getFirstHeader(name).getValue() : null,
          EntityUtils.toString(response.getEntity()));
    }
  }
}
