package dev.interlock.lock;

/**
 * Thrown instead of waiting forever: the thread holds the lock already, or its wait would close a
 * cycle. The lock has not been taken, and the other threads of a cycle go on once this one releases
 * what it holds.
 */
public final class DeadlockException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception, with a message that shows who holds and wants what. */
  public DeadlockException(String message) {
    super(message);
  }
}
