package dev.interlock.watchdog.internal;

import dev.interlock.internal.Text;

/** Words a failure that the watchdog survives. */
public final class Failures {
  private Failures() {}

  /** Returns one line with the type, the message and the place. */
  public static String describe(Throwable failure) {
    StackTraceElement[] stack = failure.getStackTrace();
    String message = failure.getMessage();
    return Text.printable(failure.getClass().getName()
        + (message == null ? "" : ": " + message)
        + (stack.length == 0 ? "" : ", at " + stack[0]));
  }
}
