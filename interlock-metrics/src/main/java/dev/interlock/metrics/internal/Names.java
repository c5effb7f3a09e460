package dev.interlock.metrics.internal;

import dev.interlock.internal.Text;

/** What the metrics' names share. */
public final class Names {
  public static final String DEFAULT_PREFIX = "interlock";
  public static final String FINDINGS = "findings";
  public static final String FINDINGS_HELP = "Faults found since the start, repeats included";

  private Names() {}

  /** Returns the prefix without a closing underscore, or says why it is none. */
  public static String prefix(String prefix) {
    if (!prefix.matches("[a-zA-Z][a-zA-Z0-9_]*")) {
      throw new IllegalArgumentException("A metric prefix is a letter, then letters, digits and"
          + " underscores, not " + Text.quoted(prefix));
    }
    return prefix.replaceFirst("_+$", "");
  }
}
