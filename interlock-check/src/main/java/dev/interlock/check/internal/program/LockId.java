package dev.interlock.check.internal.program;

/** A node of the order graph: all the lock objects that the checker takes for one lock. */
public sealed interface LockId permits DeclaredLock, LockId.Jdk {
  /** Returns its name, worded for a person. Equal labels need not mean equal locks. */
  String label();

  /** Returns what makes two of these the same node. */
  Object node();

  /**
   * A monitor or a lock of the JDK.
   *
   * @param node the field that it is created for, the class whose objects it is, or the like
   * @param single whether there is one such lock in the process
   */
  record Jdk(Object node, String label, boolean single) implements LockId {}
}
