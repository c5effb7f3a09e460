package dev.interlock.agent.internal.track;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.AbstractQueuedLongSynchronizer;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;

/** The private fields of the JDK that hooks read. */
final class JdkFields {
  private static final VarHandle THREAD_ID = handle(Thread.class, "tid", long.class);
  private static final VarHandle OWNER =
      handle(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread", Thread.class);
  private static final VarHandle STATE =
      handle(AbstractQueuedSynchronizer.class, "state", int.class);
  private static final VarHandle CONDITION_LOCK = handle(
      AbstractQueuedSynchronizer.ConditionObject.class, "this$0", AbstractQueuedSynchronizer.class);

  // What a read-write lock is made of in later JDKs.
  private static final VarHandle WIDE_STATE =
      handle(AbstractQueuedLongSynchronizer.class, "state", long.class);
  private static final VarHandle WIDE_CONDITION_LOCK = handle(
      AbstractQueuedLongSynchronizer.ConditionObject.class,
      "this$0",
      AbstractQueuedLongSynchronizer.class);

  private JdkFields() {}

  /** Returns the id of a thread, whose class could override the getter. */
  static long threadId(Thread thread) {
    return (long) THREAD_ID.get(thread);
  }

  /** Returns the synchronizer of a condition, or else the object itself. */
  static Object lockOf(Object awaited) {
    if (awaited instanceof AbstractQueuedLongSynchronizer.ConditionObject condition) {
      return (AbstractQueuedLongSynchronizer) WIDE_CONDITION_LOCK.get(condition);
    }
    return awaited instanceof AbstractQueuedSynchronizer.ConditionObject condition
        ? (AbstractQueuedSynchronizer) CONDITION_LOCK.get(condition)
        : awaited;
  }

  /** Returns whether this is a synchronizer that the current thread does not own. */
  static boolean isNotOwned(Object lock) {
    return lock instanceof AbstractOwnableSynchronizer ownable
        && (Thread) OWNER.get(ownable) != Thread.currentThread();
  }

  /** Returns whether this is a synchronizer that no thread holds in any mode. */
  static boolean isFree(Object lock) {
    if (lock instanceof AbstractQueuedLongSynchronizer wide) {
      return (long) WIDE_STATE.get(wide) == 0;
    }
    return lock instanceof AbstractQueuedSynchronizer narrow && (int) STATE.get(narrow) == 0;
  }

  private static VarHandle handle(Class<?> owner, String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
          .findVarHandle(owner, name, type);
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError("This JDK's " + owner + " has no " + name, absent);
    }
  }
}
