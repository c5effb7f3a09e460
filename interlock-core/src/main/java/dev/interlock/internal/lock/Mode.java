package dev.interlock.internal.lock;

import java.util.Locale;

/** How a lock is taken. */
public enum Mode {
  /** A mutex. */
  EXCLUSIVE,
  /** The shared side of a read-write lock. */
  READ,
  /** The exclusive side of a read-write lock. */
  WRITE;

  /** Returns the value of the {@code mode} label. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
