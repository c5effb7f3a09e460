package dev.interlock.point;

/** Thrown by the {@code panic} action of a {@link Failpoint}. */
public final class FailpointException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates one whose message is the action's text. */
  public FailpointException(String message) {
    super(message);
  }
}
