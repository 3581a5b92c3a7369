package dev.breakwater.client.apache4;

import dev.breakwater.call.Answer;
import java.io.IOException;
import java.io.InputStream;
import org.apache.http.HttpResponse;
import org.apache.http.HttpVersion;
import org.apache.http.StatusLine;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.EnglishReasonPhraseCatalog;
import org.apache.http.message.BasicHttpResponse;
import org.apache.http.message.BasicStatusLine;

/** The response that the app gets. Like the client's own, closing it drops an unread body. */
final class Delivered extends BasicHttpResponse implements CloseableHttpResponse {
  private final InputStream body;

  private Delivered(StatusLine status, InputStream body) {
    super(status, EnglishReasonPhraseCatalog.INSTANCE, null);
    this.body = body;
  }

  static Delivered of(Answer.Real<? extends HttpResponse> real) throws IOException {
    HttpResponse original = real.response();
    Delivered response = new Delivered(original.getStatusLine(), real.stream());
    response.setHeaders(original.getAllHeaders());
    real.headers().forEach(response::setHeader);
    if (original.getEntity() == null) {
      response.close();
    } else {
      response.setEntity(new GuardedEntity(original.getEntity(), real.stream()));
    }
    return response;
  }

  static Delivered of(Answer.Local<?> local) {
    StatusLine status = new BasicStatusLine(HttpVersion.HTTP_1_1, local.status(), "");
    Delivered response = new Delivered(status, local.stream());
    local.headers().forEach(response::setHeader);
    ByteArrayEntity entity = new ByteArrayEntity(local.body());
    entity.setContentType(local.headers().get("content-type"));
    response.setEntity(entity);
    return response;
  }

  @Override
  public void close() throws IOException {
    body.close();
  }
}
