package dev.interlock.finding;

import java.util.Locale;

/** Whether the fault of a {@link Finding} was seen or foreseen. */
public enum Status {
  /** It happened. */
  OCCURRED,
  /** It was foreseen, from bytecode or from a run that did not hang. */
  PREDICTED,
  /** It was predicted, and then made to happen. */
  CONFIRMED;

  /** Returns the name used in files, such as {@code occurred}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
