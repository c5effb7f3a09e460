package dev.interlock.diagnosis.internal.snapshot;

/** How a resource is held or wanted. Two shared uses do not conflict. */
public enum Mode {
  /** Alone; also the mode of every resource that is not a read-write lock. */
  EXCLUSIVE,
  /** For reading. */
  SHARED
}
