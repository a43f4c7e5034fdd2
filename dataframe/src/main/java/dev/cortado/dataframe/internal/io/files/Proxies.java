package dev.cortado.dataframe.internal.io.files;

import dev.cortado.dataframe.internal.base.FrameException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The proxies that environment variables name, as curl and Python read them. */
record Proxies(Map<String, String> environment) {
  private static final String TUNNEL_SETTING = "jdk.http.auth.tunneling.disabledSchemes";
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|::1");
  private static final Pattern WITH_PORT = Pattern.compile("([^:]*|\\[.*]):(\\d+)");
  private static final Pattern NETWORK = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,3}){3})/(\\d\\d?)");

  /** Those of this process. Call it before any request, which is when Java reads the setting. */
  static Proxies ofProcess() {
    Proxies proxies = new Proxies(System.getenv());
    if (proxies.setting(true).contains("@") && System.getProperty(TUNNEL_SETTING) == null) {
      // By default, Java withholds a login from the proxy that it was given for.
      System.setProperty(TUNNEL_SETTING, "");
    }
    return proxies;
  }

  /** The proxy for an address; null leaves it to Java's own settings. */
  @Nullable WebAddress of(WebAddress address) {
    String setting = setting(address.isSecure());
    if (setting.isEmpty() || isExempt(address)) {
      return null;
    }
    WebAddress proxy = WebAddress.parse(setting.contains("://") ? setting : "http://" + setting);
    if (proxy == null || proxy.isSecure()) {
      throw new FrameException(
          "%s must be like http://host:3128 or http://user:password@host:3128. Change it, or add %s to NO_PROXY, and restart Jupyter."
              .formatted(
                  address.isSecure() ? "HTTPS_PROXY" : "HTTP_PROXY", address.uri().getHost()));
    }
    return proxy;
  }

  private String setting(boolean secure) {
    return variable(secure ? "https_proxy" : "http_proxy");
  }

  private String variable(String name) {
    return environment
        .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
        .strip();
  }

  private boolean isExempt(WebAddress address) {
    String host = bare(address.uri().getHost());
    return LOOPBACK.matcher(host).matches()
        || Arrays.stream(variable("no_proxy").split("[,\\s]+"))
            .anyMatch(entry -> covers(entry, host, address.port()));
  }

  private static boolean covers(String entry, String host, int port) {
    Matcher withPort = WITH_PORT.matcher(entry);
    if (withPort.matches()) {
      return withPort.group(2).equals(Integer.toString(port))
          && covers(withPort.group(1), host, port);
    }
    Matcher network = NETWORK.matcher(entry);
    if (network.matches()) {
      int free = Math.max(0, 32 - Integer.parseInt(network.group(2)));
      return host.matches("\\d+(\\.\\d+){3}")
          && bits(host) >> free == bits(network.group(1)) >> free;
    }
    String domain = bare(entry).replaceFirst("^\\*?\\.", "");
    return entry.equals("*") || host.equals(domain) || host.endsWith("." + domain);
  }

  private static String bare(String host) {
    return host.toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]|\\.$", "");
  }

  private static long bits(String dotted) {
    return Arrays.stream(dotted.split("\\."))
        .mapToLong(Long::parseLong)
        .reduce(0, (high, low) -> high << 8 | low);
  }
}
