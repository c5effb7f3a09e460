package dev.interlock.examples.oracle;

import java.util.Locale;

/** A ceiling was not stored, so no timestamp may be issued under it. */
public final class PersistException extends Exception {
  private static final long serialVersionUID = 1L;

  /** Why not. */
  public enum Reason {
    /** Another node leads. */
    NOT_LEADER,
    /** This node leads, but in a later epoch. */
    FENCED,
    /** The write failed, and may succeed another time. */
    STORAGE
  }

  private final Reason reason;

  public PersistException(Reason reason) {
    super("the ceiling was not persisted: " + reason.name().toLowerCase(Locale.ROOT));
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
