package dev.interlock.cli.watch;

import dev.interlock.cli.BadInputException;
import dev.interlock.diagnosis.internal.Patience;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** HTTP requests whose time limit covers the body too, and whose answers are bounded in size. */
final class Web {
  private static final int MAX_BODY = 64 << 20;

  record Answer(int status, ByteArrayOutputStream body) {
    boolean isSuccess() {
      return status / 100 == 2;
    }
  }

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Returns the URL without the parts that may hold a secret. */
  static String shown(URI url) {
    return url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort())
        + url.getRawPath();
  }

  /** Refuses a URL that the user gave, unless it is absent or can be asked. */
  static void requireHttp(String what, @Nullable URI given) {
    if (given == null) {
      return;
    }
    if (given.getHost() == null
        || given.getPort() > 65_535
        || !String.valueOf(given.getScheme()).matches("(?i)https?")) {
      throw new BadInputException(what + " must be like http://localhost:9470/path");
    }
  }

  Answer get(URI url, Duration timeout) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(url).build(), timeout);
  }

  Answer post(URI url, String json, Duration timeout) throws IOException, InterruptedException {
    return send(
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(json))
            .build(),
        timeout);
  }

  private Answer send(HttpRequest request, Duration timeout)
      throws IOException, InterruptedException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> exchange = client.sendAsync(
        request,
        HttpResponse.BodyHandlers.ofByteArrayConsumer(
            piece -> piece.filter(unused -> body.size() <= MAX_BODY).ifPresent(body::writeBytes)));
    try {
      int status = Patience.await(exchange, timeout, () -> false).statusCode();
      if (body.size() > MAX_BODY) {
        throw new IOException("an answer of more than " + (MAX_BODY >> 20) + " MiB");
      }
      return new Answer(status, body);
    } catch (TimeoutException late) {
      throw new HttpTimeoutException("no answer within " + timeout.toMillis() + " ms");
    } catch (ExecutionException failed) {
      throw failed.getCause() instanceof ConnectException
          ? new ConnectException("no connection")
          : new IOException(String.valueOf(failed.getCause()), failed);
    } finally {
      exchange.cancel(true);
    }
  }
}
