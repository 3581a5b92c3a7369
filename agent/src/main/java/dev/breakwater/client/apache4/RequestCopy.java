package dev.breakwater.client.apache4;

import java.net.URI;
import org.apache.http.HttpEntity;
import org.apache.http.HttpEntityEnclosingRequest;
import org.apache.http.HttpRequest;
import org.apache.http.client.methods.Configurable;
import org.apache.http.client.methods.HttpEntityEnclosingRequestBase;
import org.apache.http.client.methods.HttpRequestBase;
import org.jspecify.annotations.Nullable;

/** Copies a request. The client's own builder would turn a form's body into parameters. */
final class RequestCopy {
  private RequestCopy() {}

  @SuppressWarnings("deprecation") // The client still reads timeouts from the parameters.
  static HttpRequestBase of(HttpRequest original, URI uri, @Nullable HttpEntity entity) {
    String method = original.getRequestLine().getMethod();
    HttpRequestBase copy =
        original instanceof HttpEntityEnclosingRequest ? enclosing(method, entity) : plain(method);
    copy.setURI(uri);
    copy.setProtocolVersion(original.getProtocolVersion());
    copy.setHeaders(original.getAllHeaders());
    copy.setParams(original.getParams());
    if (original instanceof Configurable configured) {
      copy.setConfig(configured.getConfig());
    }
    return copy;
  }

  private static HttpRequestBase plain(String method) {
    return new HttpRequestBase() {
      @Override
      public String getMethod() {
        return method;
      }
    };
  }

  private static HttpRequestBase enclosing(String method, @Nullable HttpEntity entity) {
    HttpEntityEnclosingRequestBase request =
        new HttpEntityEnclosingRequestBase() {
          @Override
          public String getMethod() {
            return method;
          }
        };
    request.setEntity(entity);
    return request;
  }
}
