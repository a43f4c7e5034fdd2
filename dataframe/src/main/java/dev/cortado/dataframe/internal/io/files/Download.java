package dev.cortado.dataframe.internal.io.files;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Fetches an http(s) address into a temporary file. The client's own threads write it, while the
 * thread that reads watches it grow; reading the body as a stream would not heed an interrupt.
 */
final class Download {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int POLL_MILLIS = 100;
  private static final String CHECK = "Check the address in a browser";
  private static final int MOST_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  private Download() {}

  static Path of(String address, ReadJob job) throws IOException {
    return of(address, Proxies.ofProcess()::of, job);
  }

  /** Redirects are followed here, as each may need another proxy and must not get the login. */
  static Path of(String text, Function<WebAddress, @Nullable WebAddress> proxies, ReadJob job)
      throws IOException {
    WebAddress address = WebAddress.parse(text);
    if (address == null) {
      // In a broken address there is no telling which part is the password.
      throw new FrameException(
          (text.contains("@") ? "That" : job.name())
              + " is not a valid address. Check its spelling; in a password, write / as %2F and ? as %3F.");
    }
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      HttpResponse<Path> response = fetch(address, proxies.apply(address), job);
      Optional<String> location = response.headers().firstValue("Location");
      if (response.statusCode() == 200) {
        return unpacked(response, job);
      } else if (!REDIRECTS.contains(response.statusCode()) || location.isEmpty()) {
        throw refusal(
            job, "the server answered " + response.statusCode(), advice(response.statusCode()));
      }
      WebAddress next = address.redirected(location.get());
      if (next == null || (address.isSecure() && !next.isSecure())) {
        throw refusal(job, "it leads to an address that is not valid, or not secure", CHECK);
      }
      address = next;
    }
    throw refusal(job, "its redirects do not end", CHECK);
  }

  private static HttpResponse<Path> fetch(
      WebAddress address, @Nullable WebAddress proxy, ReadJob job) throws IOException {
    HttpClient.Builder client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.uri()).header("Accept-Encoding", "gzip");
    if (address.authorization() != null) {
      request.header("Authorization", address.authorization());
    }
    String route = "";
    if (proxy != null) {
      route = " through the proxy " + proxy.uri().getAuthority();
      client.proxy(
          ProxySelector.of(
              InetSocketAddress.createUnresolved(proxy.uri().getHost(), proxy.port())));
      if (proxy.authorization() != null) {
        request.header("Proxy-Authorization", proxy.authorization());
      }
    }
    Path file = job.temporaryFile();
    AtomicLong length = new AtomicLong();
    CompletableFuture<HttpResponse<Path>> response =
        client
            .build()
            .sendAsync(
                request.build(),
                head -> {
                  length.set(head.headers().firstValueAsLong("Content-Length").orElse(0));
                  return HttpResponse.BodySubscribers.ofFile(file, StandardOpenOption.WRITE);
                });
    try {
      return await(response, file, length, job);
    } catch (InterruptedException e) {
      throw job.interrupted();
    } catch (ExecutionException | TimeoutException e) {
      throw new FrameException(
          "Cannot fetch %s%s (%s). Check the address and the network."
              .formatted(
                  job.name(),
                  route,
                  IoFailures.reason(Objects.requireNonNullElse(e.getCause(), e))),
          e);
    } finally {
      response.cancel(true);
    }
  }

  private static Path unpacked(HttpResponse<Path> response, ReadJob job) throws IOException {
    String encoding = response.headers().firstValue("Content-Encoding").orElse("");
    // Only gzip was asked for. Servers also put a charset or nothing here, over plain bytes.
    if (!encoding.matches("(?i)(x-)?gzip") || Files.size(response.body()) == 0) {
      return response.body();
    }
    Path plain = job.temporaryFile();
    job.expect(Files.size(response.body()));
    try (InputStream packed = Files.newInputStream(response.body());
        InputStream in = new GZIPInputStream(job.counting(packed), 1 << 16);
        OutputStream out = Files.newOutputStream(plain)) {
      in.transferTo(out);
    }
    return plain;
  }

  private static String advice(int status) {
    return switch (status) {
      case 401 -> "Check the login, as in https://user:password@host/file";
      case 407 -> "Check the proxy's login, as in HTTPS_PROXY=http://user:password@host:3128";
      default -> CHECK;
    };
  }

  private static FrameException refusal(ReadJob job, String reason, String advice) {
    return new FrameException("Cannot read %s: %s. %s.".formatted(job.name(), reason, advice));
  }

  private static <T> T await(Future<T> response, Path file, AtomicLong length, ReadJob job)
      throws IOException, InterruptedException, ExecutionException, TimeoutException {
    long size = 0;
    for (long idleMillis = 0; idleMillis < PATIENCE.toMillis(); idleMillis += POLL_MILLIS) {
      try {
        return response.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillComing) {
        long grown = Files.size(file);
        idleMillis = grown > size ? 0 : idleMillis;
        size = grown;
        job.expect(length.get());
        job.advance(size);
      }
    }
    throw new TimeoutException("nothing came for " + PATIENCE.toSeconds() + " seconds");
  }
}
