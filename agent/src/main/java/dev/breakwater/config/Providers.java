package dev.breakwater.config;

import dev.breakwater.http.Url;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Who is behind each guarded host and each provider name. Never changed once built. */
final class Providers {

  final HostSet guarded;
  final List<Provider> withUrl;

  private final Map<String, Provider> byIdentity = new HashMap<>();
  private final List<HostPattern> hosts = new ArrayList<>();

  Providers(Sections sections, @Nullable Path settingsFile, Report report) {
    for (String host : sections.global.list(Key.HOSTS, String.class)) {
      if (host.equals(HostPattern.BUILT_IN)) {
        for (Vendor vendor : Vendor.ALL) {
          hosts.addAll(vendor.hosts());
        }
      } else {
        hosts.add(HostPattern.parse(host));
      }
    }
    for (Vendor vendor : Vendor.ALL) {
      byIdentity.put(
          vendor.name(),
          new Provider(
              vendor.name(), vendor.name(), vendor.base(), vendor.dialect(), List.of(), Map.of()));
    }
    List<Provider> located = new ArrayList<>();
    for (Section section : sections.in(Scope.PROVIDER)) {
      if (section.has(Key.URL)) {
        if (!Text.isWord(section.name, section.name.indexOf(':') < 0 ? "-_" : "-_.:[]")) {
          report.fault(
              section.where()
                  + ": found the provider name "
                  + Text.quoted(section.name)
                  + "; expected letters, digits, - and _, or host:port");
        }
        Provider provider = declare(section.name, section, settingsFile, report);
        if (provider.base() != null) {
          located.add(provider);
          hosts.add(new HostPattern(null, provider.base().host(), provider.base().port()));
        }
      }
    }
    withUrl = List.copyOf(located);
    guarded = new HostSet(hosts);
    for (Section section : sections.in(Scope.PROVIDER)) {
      if (!section.has(Key.URL)) {
        try {
          declare(named(withPortRestored(section.name)).name(), section, settingsFile, report);
        } catch (BadValue unknown) {
          sections.reject(section, unknown.reason, report);
        }
      }
    }
  }

  Provider at(Url url) {
    String host = Text.lower(url.host().substring(0, HostPattern.end(url.host())));
    Provider best = null;
    int bestFit = -2;
    for (Provider provider : withUrl) {
      Url base = Objects.requireNonNull(provider.base());
      if (base.port() == url.port()
          && base.host().equals(host)
          && fit(base.path(), url.path()) > bestFit) {
        best = provider;
        bestFit = fit(base.path(), url.path());
      }
    }
    if (best != null) {
      return best;
    }
    Vendor vendor = Vendor.at(host);
    String name =
        vendor != null ? vendor.name() : new HostPattern(null, host, url.port()).toString();
    Provider known = byIdentity.get(vendor != null ? name : Words.identity(name));
    return known != null && known.name().equals(name)
        ? known
        : new Provider(name, "", null, null, List.of(), Map.of());
  }

  /** The length of the base where the path lies under it, else -1. */
  private static int fit(String base, String path) {
    return path.startsWith(base)
            && (path.length() == base.length() || path.charAt(base.length()) == '/')
        ? base.length()
        : -1;
  }

  /** The provider that a name in the settings stands for. */
  Provider named(String name) {
    Provider provider = byIdentity.get(Words.identity(name));
    if (provider != null) {
      return provider;
    } else if (name.indexOf(':') < 0) {
      throw new BadValue(
          "unknown provider "
              + Text.quoted(name)
              + "; expected a built-in name, host:port, or a name with a provider.NAME.url; the nearest is "
              + nearest(name));
    }
    HostPattern address;
    try {
      address = HostPattern.parse(name);
    } catch (BadValue bad) {
      throw new BadValue("unknown provider " + Text.quoted(name) + "; expected host:port");
    }
    if (address.isWildcard()
        || address.port() == HostPattern.ANY_PORT
        || !guarded.contains(address.suffix(), address.port())) {
      throw new BadValue(Text.quoted(name) + " is not a guarded host and port; add it to hosts");
    }
    provider = at(new Url("http", address.suffix(), address.port(), "", null));
    if (!provider.name().equals(address.toString())) {
      throw new BadValue(
          "the provider at " + address + " is named " + provider.name() + "; use that name");
    }
    return provider;
  }

  private String nearest(String name) {
    String typed = Words.identity(name.substring(0, Math.min(name.length(), 64)));
    String nearest = "";
    int least = Integer.MAX_VALUE;
    for (Map.Entry<String, Provider> known : byIdentity.entrySet()) {
      int distance = Words.distance(typed, known.getKey());
      if (distance < least) {
        least = distance;
        nearest = known.getValue().name();
      }
    }
    return nearest;
  }

  /** A variable's name has no dots or colons, so 127-0-0-1-8080 is looked up in the host list. */
  private String withPortRestored(String name) {
    int dash = name.lastIndexOf('-');
    if (dash > 0 && Text.isDigits(name.substring(dash + 1))) {
      for (HostPattern host : hosts) {
        if (Words.identity(host.suffix()).equals(name.substring(0, dash))) {
          return host.suffix() + ":" + name.substring(dash + 1);
        }
      }
    }
    return name;
  }

  private Provider declare(
      String name, Section section, @Nullable Path settingsFile, Report report) {
    Url url = section.find(Key.URL, Url.class);
    Vendor vendor = url == null ? null : Vendor.at(url.host());
    if (vendor == null) {
      vendor = Vendor.named(name);
    }
    Dialect dialect = section.find(Key.DIALECT, Dialect.class);
    if (dialect == null && vendor != null) {
      dialect = url == null ? vendor.dialect() : vendor.dialectAt(url);
    }
    Map<String, String> headers = new TreeMap<>();
    for (Section.Given given : section.all()) {
      if (given.name().key() == Key.HEADER && given.value() instanceof String value) {
        headers.put(given.name().header(), value);
      }
    }
    Provider provider =
        new Provider(
            name,
            vendor == null ? "" : vendor.name(),
            url == null && vendor != null ? vendor.base() : url,
            dialect,
            apiKeys(section, settingsFile, report),
            Collections.unmodifiableMap(headers));
    byIdentity.put(Words.identity(name), provider);
    return provider;
  }

  private List<String> apiKeys(Section section, @Nullable Path settingsFile, Report report) {
    String keyFile = section.find(Key.API_KEY_FILE, String.class);
    if (keyFile == null) {
      return section.list(Key.API_KEY, String.class);
    }
    Entry entry = section.entry(Key.API_KEY_FILE);
    if (section.has(Key.API_KEY)) {
      int precedence = section.entry(Key.API_KEY).source().compareTo(entry.source());
      if (precedence == 0) {
        report.fault(
            entry.where() + ": " + section.fullName(Key.API_KEY) + " is given too; keep one");
      }
      if (precedence >= 0) {
        return section.list(Key.API_KEY, String.class);
      }
    }
    try {
      Path path = settingsFile == null ? Path.of(keyFile) : settingsFile.resolveSibling(keyFile);
      List<String> lines = new ArrayList<>();
      for (String line : Text.items(report.files.read(path), "\r\n")) {
        if (!line.startsWith("#")) {
          lines.add(line);
        }
      }
      return HttpValues.apiKeys(String.join(",", lines));
    } catch (BadValue | InvalidPathException e) {
      String reason = e instanceof BadValue bad ? bad.reason : "it is not a legal path";
      report.fault(
          entry.where()
              + ": found "
              + Text.quoted(entry.value())
              + " ("
              + reason
              + "); expected a file with one key per line");
      return List.of();
    }
  }
}
