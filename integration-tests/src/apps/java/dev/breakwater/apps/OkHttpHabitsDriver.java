package dev.breakwater.apps;

import dev.breakwater.it.puppet.ClientSecrets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.Cookie;
import okhttp3.CookieJar;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Route;

/**
 * An OkHttp client that resends, as it does by default, keeps cookies, answers challenges and has
 * interceptors.
 */
public final class OkHttpHabitsDriver extends OkHttpDriver {
  public OkHttpHabitsDriver() {
    super(
        new OkHttpClient.Builder()
            // Large enough that no test's idle connections push out another's.
            .connectionPool(new ConnectionPool(1000, 5, TimeUnit.MINUTES))
            .addInterceptor(OkHttpInterceptors::aroundTheCall)
            .addNetworkInterceptor(OkHttpInterceptors::aroundEachRequest)
            .proxySelector(new TunnelsForHttps())
            .cookieJar(new Jar())
            .authenticator(OkHttpHabitsDriver::answerChallenge));
  }

  @Override
  okhttp3.Response exchange(okhttp3.Call call) throws IOException {
    return call.execute();
  }

  private static Request answerChallenge(Route route, okhttp3.Response challenge) {
    if (challenge.challenges().isEmpty() || challenge.priorResponse() != null) {
      return null;
    }
    String basic = Credentials.basic(ClientSecrets.USER, ClientSecrets.SECRET);
    return challenge.request().newBuilder().header("authorization", basic).build();
  }

  private static final class Jar implements CookieJar {
    private final List<Cookie> cookies = new CopyOnWriteArrayList<>();

    @Override
    public void saveFromResponse(HttpUrl url, List<Cookie> received) {
      cookies.addAll(received);
    }

    @Override
    public List<Cookie> loadForRequest(HttpUrl url) {
      return cookies.stream().filter(cookie -> cookie.matches(url)).toList();
    }
  }

  /** Its mocks speak plain HTTP, so an https URL asks one to act as its own proxy. */
  private static final class TunnelsForHttps extends ProxySelector {
    @Override
    public List<Proxy> select(URI uri) {
      return List.of(
          uri.getScheme().equals("https")
              ? new Proxy(Proxy.Type.HTTP, new InetSocketAddress(uri.getHost(), uri.getPort()))
              : Proxy.NO_PROXY);
    }

    @Override
    public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
  }
}
