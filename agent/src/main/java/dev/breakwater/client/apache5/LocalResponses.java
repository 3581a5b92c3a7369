package dev.breakwater.client.apache5;

import dev.breakwater.call.Answer;
import java.lang.reflect.Method;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;

/** Makes the classic client's own type of response, whose factory is not public in 5.2. */
final class LocalResponses {
  private final Method adapt =
      CloseableHttpResponse.class.getDeclaredMethod("adapt", ClassicHttpResponse.class);

  LocalResponses() throws NoSuchMethodException {
    adapt.setAccessible(true);
  }

  ClassicHttpResponse of(Answer.Local<?> local) {
    ClassicHttpResponse response = new BasicClassicHttpResponse(local.status());
    response.setVersion(HttpVersion.HTTP_1_1);
    local.headers().forEach(response::setHeader);
    ContentType type = ContentType.parseLenient(local.headers().get("content-type"));
    response.setEntity(new ByteArrayEntity(local.body(), type));
    try {
      return (ClassicHttpResponse) adapt.invoke(null, response);
    } catch (ReflectiveOperationException unexpected) {
      throw new LinkageError("HttpClient's response cannot be made", unexpected);
    }
  }
}
