package dev.interlock.examples.store;

/** The store refused a change, and is as it was. The message is fit to show to the client. */
public final class ConflictException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ConflictException(String message) {
    super(message);
  }
}
