package dev.interlock.diagnosis.internal.snapshot;

/** The sorts of resource. A waiter needs all conflicting holders to let go, unless stated. */
public enum ResourceType {
  /** A {@code synchronized} monitor. */
  MONITOR,
  /** A lock that only its holder releases: exclusive or read-write. */
  LOCK,
  /** A class's initialisation. Several holders mean that it is one of them. */
  CLASS_INIT,
  /** A thread's end, held by that thread. */
  THREAD,
  /** A result, held by the thread that is computing it. One that is queued is a {@link #POOL}. */
  FUTURE,
  /** An executor, held by each of its workers, busy or idle. Any one of them will do. */
  POOL,
  /** A pool of connections, held by each borrower. Any one will do, and timed waits count. */
  CONNECTIONS,
  /** A {@code StampedLock}. Any thread may release it, so it proves a stall at most. */
  STAMP,
  /** A semaphore. Any holder will do, and any thread may release it, as with a stamp. */
  PERMITS,
  /**
   * A latch, a condition, a notification or a bare park. Nobody holds it; where its key is that of
   * a lock, the waiter must take that lock back before it goes on.
   */
  SIGNAL,
  /** Data from outside the process. */
  INPUT
}
