package dev.interlock.diagnosis.internal;

import dev.interlock.finding.Location;

/** The beginnings of some classes' names. Every frame of every thread is held against these. */
public final class Prefixes {
  private final String[] prefixes;
  private final char[] initials;

  /** Takes prefixes with a space between each two. */
  public Prefixes(String spaced) {
    prefixes = spaced.split(" ", -1);
    initials = new char[prefixes.length];
    for (int i = 0; i < prefixes.length; i++) {
      initials[i] = prefixes[i].charAt(0);
    }
  }

  /** Returns whether the name of the frame's class begins with any. */
  public boolean match(Location frame) {
    String name = frame.className();
    char initial = name.isEmpty() ? ' ' : name.charAt(0);
    for (int i = 0; i < initials.length; i++) {
      if (initials[i] == initial && name.startsWith(prefixes[i])) {
        return true;
      }
    }
    return false;
  }
}
