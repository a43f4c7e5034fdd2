package dev.cortado.dataframe.files.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.FrameException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;

/** Fetches an http(s) address into a temporary file. */
final class Download {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private Download() {}

  static Path of(String address, ReadJob job) throws IOException {
    HttpResponse<InputStream> response;
    try {
      URI uri = URI.create(address.replace(" ", "%20"));
      HttpRequest.Builder request = HttpRequest.newBuilder(uri).timeout(PATIENCE);
      if (uri.getUserInfo() != null) {
        request.header(
            "Authorization",
            "Basic " + Base64.getEncoder().encodeToString(uri.getUserInfo().getBytes(UTF_8)));
      }
      response =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .followRedirects(HttpClient.Redirect.NORMAL)
              .build()
              .send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    } catch (InterruptedException e) {
      throw job.interrupted();
    } catch (IllegalArgumentException e) {
      // The cause would repeat the address, with any token in it.
      throw new FrameException(job.name() + " is not a valid address. Check its spelling.");
    } catch (IOException e) {
      throw new FrameException(
          "Cannot reach "
              + job.name()
              + " ("
              + Failures.reason(e)
              + "). Check the address and the network.",
          e);
    }
    try (InputStream body = response.body()) {
      if (response.statusCode() != 200) {
        throw new FrameException(
            "Cannot read "
                + job.name()
                + ": the server answered "
                + response.statusCode()
                + ". Check the address in a browser.");
      }
      job.expect(response.headers().firstValueAsLong("Content-Length").orElse(0));
      return job.download(body);
    }
  }
}
