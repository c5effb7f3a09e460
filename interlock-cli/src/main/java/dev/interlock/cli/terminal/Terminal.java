package dev.interlock.cli.terminal;

import java.util.List;
import java.util.Locale;

/**
 * The terminal, if any, behind each standard stream. The launcher says which have one, because
 * {@code System.console()} knows nothing of standard error, and exists even for a pipe on JDK 22 to
 * 24.
 */
public enum Terminal {
  IN,
  OUT,
  ERR;

  /** Returns whether this stream is a terminal. */
  public boolean isPresent() {
    return List.of(System.getProperty("interlock.terminals", "").split(",", -1))
        .contains(name().toLowerCase(Locale.ROOT));
  }

  /** Returns whether colour may be written to this stream. */
  public boolean hasColour() {
    return canRedraw() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
  }

  /** Returns the text in a style, or as it is if this stream has no colour. */
  public String paint(Style style, String text) {
    return hasColour() ? style.apply(text) : text;
  }

  boolean canRedraw() {
    return isPresent() && !"dumb".equals(System.getenv("TERM"));
  }
}
