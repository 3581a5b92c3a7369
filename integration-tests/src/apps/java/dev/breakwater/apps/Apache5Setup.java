package dev.breakwater.apps;

import dev.breakwater.it.puppet.Call;
import dev.breakwater.it.puppet.ClientSecrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequestInterceptor;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.util.Timeout;

/** What the drivers of HttpClient 5's classic and async client share. */
final class Apache5Setup {
  static final List<Header> DEFAULT_HEADERS =
      List.of(new BasicHeader("x-default", ClientSecrets.SECRET));
  static final HttpRequestInterceptor INTERCEPTOR =
      (request, entity, context) -> request.setHeader("x-intercepted", ClientSecrets.SECRET);

  private Apache5Setup() {}

  static CredentialsProvider credentials() {
    var provider = new BasicCredentialsProvider();
    provider.setCredentials(
        new AuthScope(null, -1),
        new UsernamePasswordCredentials(ClientSecrets.USER, ClientSecrets.SECRET.toCharArray()));
    return provider;
  }

  static HttpClientContext context(Call call) {
    var context = HttpClientContext.create();
    if (call.timeout() != null) {
      Timeout timeout = Timeout.ofMilliseconds(call.timeout().toMillis());
      context.setRequestConfig(RequestConfig.custom().setResponseTimeout(timeout).build());
    }
    return context;
  }

  static Map<String, List<String>> headersOf(HttpResponse response, EntityDetails entity) {
    var headers = new HashMap<String, List<String>>();
    for (Header header : response.getHeaders()) {
      headers.computeIfAbsent(header.getName(), name -> new ArrayList<>()).add(header.getValue());
    }
    if (entity != null && entity.getContentEncoding() == null) {
      // From 5.6 on, the header stays although the client has decoded the body.
      headers.keySet().removeIf("content-encoding"::equalsIgnoreCase);
    }
    return headers;
  }
}
