package dev.breakwater.client.urlconnection;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_GONE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.URL;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A response, apart from the connection that it came on.
 *
 * @param body null for an error that has none
 * @param unfollowed the JDK's complaint about a redirect or a challenge in streaming mode
 */
record Reply(
    ResponseHead head,
    @Nullable InputStream body,
    URL url,
    boolean proxied,
    @Nullable SSLSession session,
    @Nullable HttpRetryException unfollowed) {

  /** Waits for the head. The request's body has been written. */
  static Reply of(HttpURLConnection real) throws IOException {
    real.connect();
    // The JDK forgets both once it has let go of the socket, which it may do along with the head.
    SSLSession session = sessionOf(real);
    boolean proxied = real.usingProxy();
    InputStream body;
    HttpRetryException unfollowed = null;
    try {
      body = real.getInputStream();
    } catch (HttpRetryException complaint) {
      body = null;
      unfollowed = complaint;
    } catch (IOException failure) {
      if (real.getHeaderField(0) == null || real.getResponseCode() < HTTP_BAD_REQUEST) {
        throw failure;
      }
      body = real.getErrorStream();
    }
    ResponseHead head = ResponseHead.of(real, real.getResponseCode());
    SSLSession afterRedirects = sessionOf(real);
    session = afterRedirects != null ? afterRedirects : session;
    return new Reply(head, body, real.getURL(), proxied, session, unfollowed);
  }

  static @Nullable SSLSession sessionOf(HttpURLConnection real) {
    try {
      return real instanceof HttpsURLConnection secure ? secure.getSSLSession().orElse(null) : null;
    } catch (IllegalStateException notOpen) {
      return null;
    }
  }

  Reply with(ResponseHead otherHead, @Nullable InputStream otherBody, URL otherUrl) {
    return new Reply(otherHead, otherBody, otherUrl, proxied, session, unfollowed);
  }

  /** Fails for an error status, in the JDK's words, which apps are known to parse. */
  InputStream inputStream() throws IOException {
    int status = head.status();
    if (unfollowed != null) {
      throw unfollowed;
    } else if (status == HTTP_NOT_FOUND || status == HTTP_GONE) {
      throw new FileNotFoundException(url.toString());
    } else if (status >= HTTP_BAD_REQUEST || body == null) {
      throw new IOException("Server returned HTTP response code: " + status + " for URL: " + url);
    }
    return body;
  }

  @Nullable InputStream errorStream() {
    return head.status() >= HTTP_BAD_REQUEST ? body : null;
  }
}
