package dev.breakwater.client.apache5;

import dev.breakwater.call.Answer;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.impl.BasicEntityDetails;
import org.apache.hc.core5.http.message.BasicHttpResponse;
import org.jspecify.annotations.Nullable;

/**
 * All of an async response but its bytes.
 *
 * @param entity null where it has none
 * @param trailers known once the body has ended
 */
record ResponseHead(
    HttpResponse response,
    @Nullable EntityDetails entity,
    Supplier<@Nullable List<? extends Header>> trailers) {

  static ResponseHead of(Answer.Local<?> local) {
    HttpResponse response = new BasicHttpResponse(local.status());
    response.setVersion(HttpVersion.HTTP_1_1);
    ContentType type = ContentType.parseLenient(local.headers().get("content-type"));
    return new ResponseHead(response, new BasicEntityDetails(local.body().length, type), List::of);
  }
}
