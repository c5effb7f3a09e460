package dev.interlock.watchdog.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.interlock.internal.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A response, made whole before any of it is sent, so that a slow reader holds up nothing else. */
final class Reply {
  private static final String TEXT = "text/plain; charset=utf-8";

  /** Writes a response's body. */
  interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  private final int status;
  private final Headers headers = new Headers();
  private final byte[] body;

  private Reply(int status, String type, byte[] body) {
    this.status = status;
    this.body = body;
    headers.set("Content-Type", type);
    headers.set("Cache-Control", "no-store");
    // The JDK sends the head and the body apart, which on a kept connection can cost 40 ms.
    headers.set("Connection", "close");
    headers.set("X-Content-Type-Options", "nosniff");
  }

  static Reply of(int status, String type, Body body) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    body.writeTo(bytes);
    return new Reply(status, type, bytes.toByteArray());
  }

  static Reply text(String text) {
    return new Reply(200, TEXT, text.getBytes(UTF_8));
  }

  static Reply done() {
    return new Reply(204, TEXT, new byte[0]);
  }

  /** Returns a failure whose body is one line. */
  static Reply failure(int status, String reason) {
    return new Reply(status, TEXT, (Text.printable(reason) + "\n").getBytes(UTF_8));
  }

  static Reply onlyAllows(String methods) {
    Reply reply = failure(405, "Use one of " + methods);
    reply.headers.set("Allow", methods);
    return reply;
  }

  int size() {
    return body.length;
  }

  void send(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().putAll(headers);
    boolean bare = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, bare ? -1 : body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      // In pieces, since the JDK copies each write into a buffer that the connection keeps.
      for (int from = 0; !bare && from < body.length; from += 1 << 16) {
        out.write(body, from, Math.min(1 << 16, body.length - from));
      }
    }
  }
}
