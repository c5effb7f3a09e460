package dev.interlock.lock;

/** What can be declared about a lock when it is created. */
public enum LockOption {
  /** Nobody blocks or works for long while holding the lock, so an event loop may take it. */
  BRIEF,

  /**
   * The holder may take the lock again, and a writer may also read. A reader still cannot become a
   * writer. Only the outermost acquisition is measured.
   */
  REENTRANT
}
