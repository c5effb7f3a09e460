package dev.interlock.watchdog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Clients that stop halfway. Health must answer every time, and the heap must not fill. */
class SlowClientsTest {
  private final List<Socket> slow = new CopyOnWriteArrayList<>();

  @AfterEach
  void hangUp() throws IOException {
    for (Socket socket : slow) {
      socket.close();
    }
  }

  @Test
  void healthAnswersDuringAFloodOfRequestsThatNeverEnd() throws Exception {
    List<String> halves = List.of(
        "",
        "GET /metrics HTTP/1.1\r\nHo",
        "GET /v1/health HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n");
    try (Watchdog dog = start()) {
      for (int i = 0; i < 450; i++) {
        begin(dog, halves.get(i % halves.size()));
        if (i % 150 == 149) {
          assertThat(Http.get(dog.port(), "/v1/health").status()).isEqualTo(200);
        }
      }
    }
  }

  @Test
  void readersWhoNeverFinishAreDroppedBeforeTheirRepliesFillTheHeap() throws Exception {
    try (Watchdog dog = start();
        Wedge wedge = new Wedge()) {
      // Its name makes the page larger than the sockets' buffers.
      wedge.start("x".repeat(9 << 20), Wedge::forever);
      for (int i = 0; i < 4; i++) {
        assertThat(begin(dog, "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                .getInputStream()
                .read())
            .isEqualTo('H');
        assertThat(Http.get(dog.port(), "/v1/health").status()).isEqualTo(200);
      }
      assertThat(rest(slow.get(0))).isLessThan(9 << 20);
      assertThat(rest(slow.get(3))).isGreaterThan(9 << 20);
    }
  }

  private static long rest(Socket socket) throws IOException {
    return socket.getInputStream().transferTo(OutputStream.nullOutputStream());
  }

  private Socket begin(Watchdog dog, String request) throws IOException {
    Socket socket = Http.connect(dog.port());
    slow.add(socket);
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  private static Watchdog start() throws IOException {
    return Watchdog.builder().port(0).withoutBundles().start();
  }
}
