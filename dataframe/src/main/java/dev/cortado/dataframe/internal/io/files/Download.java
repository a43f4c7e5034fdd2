package dev.cortado.dataframe.internal.io.files;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Fetches an http(s) address into a temporary file. The client's own threads write it, while the
 * thread that reads watches it grow; reading the body as a stream would not heed an interrupt.
 */
final class Download {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int POLL_MILLIS = 100;

  private Download() {}

  static Path of(String address, ReadJob job) throws IOException {
    Path file = job.temporaryFile();
    AtomicLong length = new AtomicLong();
    CompletableFuture<HttpResponse<Path>> response =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build()
            .sendAsync(
                request(address, job),
                head -> {
                  length.set(head.headers().firstValueAsLong("Content-Length").orElse(0));
                  return HttpResponse.BodySubscribers.ofFile(file, StandardOpenOption.WRITE);
                });
    try {
      int status = await(response, file, length, job).statusCode();
      if (status != 200) {
        throw new FrameException(
            "Cannot read %s: the server answered %s. Check the address in a browser."
                .formatted(job.name(), status));
      }
      return file;
    } catch (InterruptedException e) {
      throw job.interrupted();
    } catch (ExecutionException | TimeoutException e) {
      throw new FrameException(
          "Cannot fetch %s (%s). Check the address and the network."
              .formatted(
                  job.name(), IoFailures.reason(Objects.requireNonNullElse(e.getCause(), e))),
          e);
    } finally {
      response.cancel(true);
    }
  }

  private static HttpRequest request(String address, ReadJob job) {
    try {
      return HttpRequest.newBuilder(URI.create(address.replace(" ", "%20"))).build();
    } catch (IllegalArgumentException e) {
      // The cause would repeat the address, with any token in it.
      throw new FrameException(job.name() + " is not a valid address. Check its spelling.");
    }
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
