package dev.cortado.dataframe.internal.io.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DownloadTest {
  private final List<HttpServer> servers = new ArrayList<>();

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
  }

  /** Returns the new server's host and port. */
  private String serve(HttpHandler handler) throws IOException {
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext("/", handler);
    server.start();
    servers.add(server);
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  private static void answer(HttpExchange exchange, int status, String body) throws IOException {
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
    exchange.close();
  }

  private static String login(HttpExchange exchange, String header) {
    String value = exchange.getRequestHeaders().getFirst(header);
    return value == null
        ? "nobody"
        : new String(Base64.getDecoder().decode(value.substring("Basic ".length())), UTF_8);
  }

  private static String fetch(String address, WebAddress proxy) throws IOException {
    try (ReadJob job = new ReadJob(address, (name, done, total, finished) -> {})) {
      return Files.readString(Download.of(address, any -> proxy, job));
    }
  }

  @Test
  void aLoginGoesToItsOwnServerAlone() throws IOException {
    String other = serve(exchange -> answer(exchange, 200, login(exchange, "Authorization")));
    String site =
        serve(
            exchange -> {
              String path = exchange.getRequestURI().getPath();
              exchange
                  .getResponseHeaders()
                  .add(
                      "Location",
                      path.equals("/away")
                          ? "http://" + other
                          : path.equals("/moved") ? "here" : path);
              answer(
                  exchange,
                  path.equals("/here") ? 200 : path.equals("/closed") ? 401 : 302,
                  login(exchange, "Authorization"));
            });
    assertThat(fetch("http://ann%40shop:p@s+s%2F%é@" + site + "/moved", null))
        .isEqualTo("ann@shop:p@s+s/%é");
    assertThat(fetch("http://token@" + site + "/here", null)).isEqualTo("token:");
    assertThat(fetch("http://ann:secret@" + site + "/away", null)).isEqualTo("nobody");
    assertThatThrownBy(() -> fetch("http://ann:secret@" + site + "/closed", null))
        .hasMessageContainingAll("401", "login")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> fetch("http://ann:secret/x@" + site, null))
        .hasMessageContaining("%2F")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> fetch("http://" + site + "/loop", null))
        .hasMessageContaining("redirects");
  }

  @Test
  void aPackedAnswerIsUnpacked() throws IOException {
    String site =
        serve(
            exchange -> {
              exchange.getResponseHeaders().add("Content-Encoding", "gzip");
              exchange.sendResponseHeaders(200, 0);
              try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
                out.write("PAR1".getBytes(UTF_8));
              }
            });
    assertThat(fetch("http://" + site, null)).isEqualTo("PAR1");
  }

  @Test
  void aProxyGetsTheRequestAndItsOwnLogin() throws IOException {
    String site = "http://" + serve(exchange -> answer(exchange, 200, "direct")) + "/a.csv";
    String proxy =
        serve(
            exchange -> {
              String login = login(exchange, "Proxy-Authorization");
              answer(
                  exchange,
                  login.equals("nobody") ? 407 : 200,
                  login + " " + exchange.getRequestURI());
            });
    assertThat(fetch(site, WebAddress.parse("http://bob:pw@" + proxy))).isEqualTo("bob:pw " + site);
    assertThatThrownBy(() -> fetch(site, WebAddress.parse("http://" + proxy)))
        .hasMessageContaining("proxy's login");
  }

  @Test
  void theEnvironmentChoosesTheProxy() {
    Proxies proxies =
        new Proxies(
            Map.of(
                "HTTPS_PROXY",
                "secure.test:1",
                "http_proxy",
                "http://plain.test:2/",
                "HTTP_PROXY",
                "ignored.test",
                "NO_PROXY",
                ".corp.test, Shop.test:8443,10.0.0.0/8,[fd00::1]"));
    Function<String, Integer> port =
        address ->
            Optional.ofNullable(proxies.of(WebAddress.parse(address)))
                .map(WebAddress::port)
                .orElse(0);
    assertThat(
            Stream.of(
                    "https://a.test",
                    "https://notcorp.test",
                    "https://shop.test",
                    "https://11.0.0.1")
                .map(port))
        .containsOnly(1);
    assertThat(port.apply("http://a.test")).isEqualTo(2);
    assertThat(
            Stream.of(
                    "https://corp.test",
                    "http://a.CORP.test",
                    "https://shop.test:8443",
                    "http://10.1.2.3",
                    "http://[fd00::1]:80",
                    "http://localhost:8888")
                .map(port))
        .containsOnly(0);
    WebAddress any = WebAddress.parse("https://a.test");
    assertThat(new Proxies(Map.of("HTTPS_PROXY", "p.test", "no_proxy", "*")).of(any)).isNull();
    assertThatThrownBy(() -> new Proxies(Map.of("HTTPS_PROXY", "socks5://a:secret@p.test")).of(any))
        .hasMessageContaining("HTTPS_PROXY")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aPasswordWithASlashStaysOutOfMessages() {
    for (String password : List.of("12/ab", "p@ss/word")) {
      String address = "https://ann:" + password + "@127.0.0.1/f.csv";
      assertThat(new ReadJob(address, (name, done, total, finished) -> {}).name())
          .isEqualTo("https://…@127.0.0.1/f.csv");
    }
  }
}
