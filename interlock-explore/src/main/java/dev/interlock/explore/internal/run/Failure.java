package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Why a run failed.
 *
 * @param text says so to a person, in one or more lines
 * @param identity equal for two failures of one kind if they are the same fault
 */
public record Failure(
    Kind kind, String text, String identity, @Nullable Throwable cause) {
  /** The sort of failure. */
  public enum Kind {
    THROWN,
    FINDING,
    /**
     * A finding that rests on the order of locks that earlier steps, or earlier runs, have taught.
     */
    LOCK_ORDER,
    WAITS_FOREVER,
    NEVER_QUIET,
    /** A thread stopped in a way that the explorer cannot undo. */
    STUCK,
    ESCAPE,
    NOT_DETERMINISTIC,
    /** A token or a script does not fit the scenario. */
    MISMATCH;

    /**
     * Returns whether running the same schedule again should fail in the same way, and at no cost.
     */
    public boolean repeats() {
      return this == THROWN
          || this == FINDING
          || this == LOCK_ORDER
          || this == WAITS_FOREVER
          || this == NEVER_QUIET;
    }
  }

  /** Creates a failure with no exception behind it. */
  public Failure(Kind kind, String text) {
    this(kind, text, "", null);
  }

  /** Returns the failure for a run that differs from an earlier one with the same choices. */
  public static Failure notDeterministic() {
    return new Failure(
        Kind.NOT_DETERMINISTIC,
        "The test is not deterministic: under the same choices, it did not do what it did before.");
  }

  /** Returns the failure for an exception; {@code lead} starts its sentence. */
  static Failure thrown(String lead, Throwable thrown) {
    Throwable cause = unwrap(thrown);
    Location site = UserCode.in(cause.getStackTrace());
    String message = cause.getMessage() == null ? "" : ": " + cause.getMessage().strip();
    String text = lead + " " + cause.getClass().getSimpleName() + UserCode.at(site) + message;
    return new Failure(Kind.THROWN, printableLines(text), placeOf(cause), cause);
  }

  /** Returns the type of an exception and the line of the user's code that it came from. */
  static String placeOf(Throwable thrown) {
    return thrown.getClass().getName() + UserCode.in(thrown.getStackTrace());
  }

  static Throwable unwrap(Throwable thrown) {
    boolean wraps = thrown instanceof CompletionException || thrown instanceof ExecutionException;
    return wraps ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
  }

  /** Returns whether {@code other} is the same fault, under whichever schedule. */
  public boolean isSameAs(@Nullable Failure other) {
    return other != null && kind == other.kind && identity.equals(other.identity);
  }

  private static String printableLines(String text) {
    return String.join("\n", text.lines().map(Text::printable).toList());
  }
}
