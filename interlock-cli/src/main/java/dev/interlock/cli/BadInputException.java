package dev.interlock.cli;

import org.jspecify.annotations.Nullable;

/** Ends a command with one line that names the cause, and {@link ExitCode#BAD_INPUT}. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
