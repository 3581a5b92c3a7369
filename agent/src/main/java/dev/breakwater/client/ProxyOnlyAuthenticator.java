package dev.breakwater.client;

import java.net.Authenticator;
import java.net.PasswordAuthentication;
import org.jspecify.annotations.Nullable;

/** Lets the app's authenticator answer its proxy, and no server. */
public final class ProxyOnlyAuthenticator extends Authenticator {
  /** Shared, because the JDK reuses a connection only for the same authenticator. */
  private static final Authenticator OF_THE_DEFAULT = new ProxyOnlyAuthenticator(null);

  private final @Nullable Authenticator apps;

  private ProxyOnlyAuthenticator(@Nullable Authenticator apps) {
    this.apps = apps;
  }

  /** Null stands for the JVM's default. */
  public static Authenticator of(@Nullable Authenticator apps) {
    return apps == null ? OF_THE_DEFAULT : new ProxyOnlyAuthenticator(apps);
  }

  @Override
  protected @Nullable PasswordAuthentication getPasswordAuthentication() {
    if (getRequestorType() != RequestorType.PROXY) {
      return null;
    }
    return Authenticator.requestPasswordAuthentication(
        apps,
        getRequestingHost(),
        getRequestingSite(),
        getRequestingPort(),
        getRequestingProtocol(),
        getRequestingPrompt(),
        getRequestingScheme(),
        getRequestingURL(),
        getRequestorType());
  }
}
