package dev.interlock.lock;

/**
 * Thrown by a strict lock, before it blocks, when taking it would break the declared or learned
 * order. The lock has not been taken. Locks are strict under the JUnit extension and with
 * {@code -Dinterlock.strict=true}.
 */
public final class LockOrderException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception, with a message that shows both sites. */
  public LockOrderException(String message) {
    super(message);
  }
}
