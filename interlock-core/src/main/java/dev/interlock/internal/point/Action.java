package dev.interlock.internal.point;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a term of a failpoint's chain does.
 *
 * @param text the argument of {@code return}, {@code panic} or {@code print}, if there is one
 * @param nanos the duration of {@code sleep} or {@code delay}
 */
public record Action(Verb verb, @Nullable String text, long nanos) {
  /**
   * Reads one action with no modifiers, such as {@code return(full)}.
   *
   * @throws IllegalArgumentException if the text is anything else
   */
  public static Action parse(String text) {
    return ChainParser.parseAction(text);
  }

  /** The name of an action. */
  public enum Verb {
    OFF,
    RETURN,
    SLEEP,
    DELAY,
    PANIC,
    PRINT,
    PAUSE,
    YIELD,
    BREAK;

    /** Returns the name as a chain spells it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
