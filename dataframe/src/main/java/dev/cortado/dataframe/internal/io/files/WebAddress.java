package dev.cortado.dataframe.internal.io.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An http(s) address, with its login kept apart so that no message can show it.
 *
 * @param authorization the header's value for that login; null if there is none
 */
record WebAddress(URI uri, @Nullable String authorization) {
  /** A password may hold an @, so the last one counts. */
  private static final Pattern LOGIN = Pattern.compile("(?s)(\\w+://)([^/?]*)@(.*)");

  /** Null if the text is not a valid address. */
  static @Nullable WebAddress parse(String text) {
    Matcher login = LOGIN.matcher(text);
    String bare = login.matches() ? login.group(1) + login.group(3) : text;
    URI uri;
    try {
      uri = URI.create(bare.replace(" ", "%20"));
    } catch (IllegalArgumentException e) {
      return null;
    }
    if (uri.getHost() == null || uri.getPort() > 65_535 || !InputFiles.isWebAddress(bare)) {
      return null;
    }
    return new WebAddress(uri, login.matches() ? basic(login.group(2)) : null);
  }

  /** Where a redirect leads, or null if nowhere. The login goes along only to the same server. */
  @Nullable WebAddress redirected(String location) {
    WebAddress next;
    try {
      // URI.resolve would drop the last part of the path before a bare query.
      String reference = location.startsWith("?") ? uri.getRawPath() + location : location;
      next = parse(uri.resolve(reference.replace(" ", "%20")).toString());
    } catch (IllegalArgumentException e) {
      return null;
    }
    if (next == null
        || next.authorization != null
        || !next.uri.getHost().equalsIgnoreCase(uri.getHost())) {
      return next;
    }
    boolean same = next.isSecure() == isSecure() && next.port() == port();
    boolean upgraded = port() == 80 && next.port() == 443 && next.isSecure();
    return same || upgraded ? new WebAddress(next.uri, authorization) : next;
  }

  boolean isSecure() {
    return uri.getScheme().equalsIgnoreCase("https");
  }

  int port() {
    return uri.getPort() >= 0 ? uri.getPort() : isSecure() ? 443 : 80;
  }

  /** Undoes %20 and the like. Any other % and a + stand for themselves. */
  static String unescape(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  private static String basic(String login) {
    String pair = unescape(login) + (login.contains(":") ? "" : ":");
    return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
  }
}
