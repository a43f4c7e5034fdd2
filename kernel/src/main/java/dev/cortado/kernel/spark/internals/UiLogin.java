package dev.cortado.kernel.spark.internals;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a machine's other users out of the Spark UI, as Jupyter does with its own pages: the link
 * holds a token, which the browser then keeps as a cookie. It is public for Spark's web server,
 * whose threads call it.
 */
public final class UiLogin extends HttpFilter {
  private static final long serialVersionUID = 1L;
  private static final String FILTERS = "spark.ui.filters";
  private static final String TOKEN = "token";

  public UiLogin() {}

  /** Makes a UI with these settings ask for a new token. Gives the query for its link. */
  static String require(SparkConf conf) {
    String token = UUID.randomUUID().toString();
    conf.set(FILTERS, UiLogin.class.getName() + "," + conf.get(FILTERS, ""));
    conf.set("spark." + UiLogin.class.getName() + ".param." + TOKEN, token);
    return "?" + TOKEN + "=" + token;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain next)
      throws IOException, ServletException {
    // A browser keeps one set of cookies for all the ports of a host.
    String name = "cortado-ui-" + request.getServerPort();
    if (isToken(request.getParameter(TOKEN))) {
      response.addHeader(
          "Set-Cookie", name + "=" + getInitParameter(TOKEN) + "; Path=/; HttpOnly; SameSite=Lax");
    } else if (Stream.of(Objects.requireNonNullElse(request.getCookies(), new Cookie[0]))
        .noneMatch(cookie -> cookie.getName().equals(name) && isToken(cookie.getValue()))) {
      response.sendError(
          HttpServletResponse.SC_FORBIDDEN, "Run %spark in the notebook, and open its link.");
      return;
    }
    next.doFilter(request, response);
  }

  private boolean isToken(@Nullable String given) {
    return given != null
        && MessageDigest.isEqual(getInitParameter(TOKEN).getBytes(UTF_8), given.getBytes(UTF_8));
  }
}
