package dev.breakwater.client.urlconnection;

import dev.breakwater.call.Guard;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.URL;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the app holds in place of a real connection. */
final class HttpFacade extends HttpURLConnection implements Facade {
  private final Blueprint blueprint;
  private final Conversation conversation;

  HttpFacade(Guard guard, URL url, @Nullable Proxy proxy) throws IOException {
    super(url);
    blueprint = new Blueprint(this, url, proxy);
    conversation = new Conversation(guard, this, blueprint);
  }

  @Override
  public HttpURLConnection settings() {
    return this;
  }

  @Override
  public long fixedLength() {
    return Math.max(fixedContentLength, fixedContentLengthLong);
  }

  @Override
  public int chunkLength() {
    return chunkLength;
  }

  @Override
  public boolean isConnected() {
    return connected;
  }

  @Override
  public void markConnected(String sentMethod) {
    method = sentMethod;
    connected = true;
  }

  @Override
  public void setRequestMethod(String name) throws ProtocolException {
    blueprint.requireUnconnected("connect in progress");
    super.setRequestMethod(name);
  }

  @Override
  public void setRequestProperty(String name, @Nullable String value) {
    blueprint.setHeader(name, value);
  }

  @Override
  public void addRequestProperty(String name, @Nullable String value) {
    blueprint.addHeader(name, value);
  }

  @Override
  public @Nullable String getRequestProperty(String name) {
    return blueprint.model().getRequestProperty(name);
  }

  @Override
  public Map<String, List<String>> getRequestProperties() {
    return blueprint.model().getRequestProperties();
  }

  @Override
  public void setAuthenticator(Authenticator authenticator) {
    blueprint.setAuthenticator(authenticator);
  }

  @Override
  public void connect() {
    conversation.connect();
  }

  @Override
  public void disconnect() {
    conversation.disconnect();
  }

  @Override
  public boolean usingProxy() {
    return conversation.usingProxy();
  }

  @Override
  public URL getURL() {
    return conversation.url();
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    return conversation.outputStream();
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return conversation.inputStream();
  }

  @Override
  public @Nullable InputStream getErrorStream() {
    return conversation.errorStream();
  }

  @Override
  public @Nullable String getHeaderField(@Nullable String name) {
    return conversation.fromHead(head -> head.last(name));
  }

  @Override
  public @Nullable String getHeaderField(int index) {
    return conversation.fromHead(head -> head.value(index));
  }

  @Override
  public @Nullable String getHeaderFieldKey(int index) {
    return conversation.fromHead(head -> head.name(index));
  }

  @Override
  public Map<String, List<String>> getHeaderFields() {
    return conversation.headerFields();
  }
}
