package dev.interlock.examples.http;

import io.netty.handler.codec.http.HttpResponseStatus;

/** The client's mistake. The message says what to send instead. */
final class BadRequestException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int code;

  BadRequestException(String message) {
    this(HttpResponseStatus.BAD_REQUEST, message);
  }

  BadRequestException(HttpResponseStatus status, String message) {
    super(message);
    this.code = status.code();
  }

  HttpResponseStatus status() {
    return HttpResponseStatus.valueOf(code);
  }
}
