package dev.interlock.watchdog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** One exchange with a server on loopback, over a bare socket so that any header can be sent. */
public record Http(int status, String head, String body) {
  public static Http get(int port, String path) throws IOException {
    return send(port, "GET", path, "");
  }

  static Http send(int port, String method, String path, String body) throws IOException {
    return send(port, method, path, body, "localhost:" + port);
  }

  static Http send(int port, String method, String path, String body, String host)
      throws IOException {
    try (Socket socket = connect(port)) {
      String request =
          "%s %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(method, path, host, body.getBytes(UTF_8).length, body);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      String[] reply =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Http(Integer.parseInt(reply[0].substring(9, 12)), reply[0], reply[1]);
    }
  }

  static Socket connect(int port) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout((int) Wedge.TIMEOUT.toMillis());
    return socket;
  }

  /** Returns the status and the body, to compare both at once. */
  String summary() {
    return (status + " " + body).strip();
  }
}
