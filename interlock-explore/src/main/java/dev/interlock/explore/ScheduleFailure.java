package dev.interlock.explore;

import org.jspecify.annotations.Nullable;

/**
 * A schedule under which a scenario fails. The message has the reason, a timeline and the replay
 * token; the cause is the scenario's own exception, if it threw one.
 */
public final class ScheduleFailure extends AssertionError {
  private static final long serialVersionUID = 1L;

  private final String token;

  /** Creates a failure. It is the explorer that calls this. */
  public ScheduleFailure(String message, String token, @Nullable Throwable cause) {
    super(message, cause);
    this.token = token;
  }

  /** Returns the token that {@link Explorer#replay} takes. */
  public String token() {
    return token;
  }
}
