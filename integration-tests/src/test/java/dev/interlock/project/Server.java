package dev.interlock.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.regex.Pattern;

/** An HTTP server on loopback that a test has started. */
record Server(int port) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Takes the port from what follows {@code before} in a program's output. */
  static Server announcedIn(String output, String before) {
    return Pattern.compile(Pattern.quote(before) + "(\\d+)")
        .matcher(output)
        .results()
        .map(port -> new Server(Integer.parseInt(port.group(1))))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No port in:\n" + output));
  }

  /** Returns the body of a page, which must be there. */
  String get(String path) {
    HttpResponse<String> response = CLIENT
        .sendAsync(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofMinutes(1))
                .build(),
            BodyHandlers.ofString())
        .join();
    assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(200);
    return response.body();
  }
}
