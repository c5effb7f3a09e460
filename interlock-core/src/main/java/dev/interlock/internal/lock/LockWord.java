package dev.interlock.internal.lock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.LockSupport;

/*
 * Overview. One word holds a count of readers and three flags. Whoever cannot enter at once queues for the TURN, which
 * has one owner. A writer takes TURN and WRITER together, which stops new readers, and then waits for the count to
 * drain. A reader that met WRITER takes the TURN alone, and trades it for a place in the count. A mutex is the same
 * with no readers.
 *
 * So every wait has one exact cause, whatever the order of the queue: the owner of the turn, or the readers that the
 * owner is draining. That is what lets WaitCycles promise no false deadlock. The JVM's own tools see the owner too.
 *
 * Newcomers may overtake the queue, as in ReentrantLock, until its head has waited for a while and sets STARVED.
 */
@SuppressWarnings("serial") // Never serialised.
class LockWord extends AbstractQueuedSynchronizer {
  static final int TURN = 1;
  static final int WRITER = 2;
  static final int EXCLUSIVE = TURN | WRITER;
  private static final int STARVED = 4;
  private static final int READER = 8;
  private static final long STARVED_AFTER_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
  private static final VarHandle WORD;

  static {
    try {
      WORD = MethodHandles.lookup().findVarHandle(LockWord.class, "word", int.class);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("LockWord has no word", impossible);
    }
  }

  /** Used instead of the inherited state, which offers no atomic addition. */
  private volatile int word;

  /**
   * Enters if nobody is in the way. It may fail for a lock that {@link #tryEnter} would get. A
   * writer must then make itself the owner.
   */
  final boolean tryEnterOnce(boolean shared) {
    return shared ? tryRead() : WORD.compareAndSet(this, 0, EXCLUSIVE);
  }

  /** Enters if that needs no waiting. */
  final boolean tryEnter(boolean shared) {
    return shared ? tryRead() : tryTake(EXCLUSIVE, TURN | -READER);
  }

  final void leave(boolean shared) {
    if (!shared) {
      release(EXCLUSIVE);
    } else if (((int) WORD.getAndAdd(this, -READER) & ~STARVED) == (READER | EXCLUSIVE)) {
      // A null owner has yet to look at the count.
      LockSupport.unpark(getExclusiveOwnerThread());
    }
  }

  /** Joins the readers, for a thread that is the writer. */
  final void addReader() {
    int unused = (int) WORD.getAndAdd(this, READER);
  }

  final void tradeTurnForRead() {
    release(TURN - READER);
  }

  /** Returns whether the calling thread, which is in no wait, has exclusive access. */
  final boolean isWriter() {
    return getExclusiveOwnerThread() == Thread.currentThread();
  }

  final boolean hasReaders() {
    return (word & -READER) != 0;
  }

  final boolean isTurnFree() {
    return (word & TURN) == 0;
  }

  private boolean tryRead() {
    for (int seen = word; (seen & WRITER) == 0; seen = word) {
      if (WORD.compareAndSet(this, seen, seen + READER)) {
        return true;
      }
    }
    return false;
  }

  private boolean tryTake(int flags, int obstacles) {
    for (int seen = word; (seen & obstacles) == 0; seen = word) {
      if ((seen & STARVED) != 0 && hasQueuedPredecessors()) {
        return false;
      }
      if (WORD.compareAndSet(this, seen, (seen | flags) & ~STARVED)) {
        setExclusiveOwnerThread(Thread.currentThread());
        return true;
      }
    }
    return false;
  }

  /** Takes the turn, setting {@code flags}. Only a thread that has announced its wait gets here. */
  @Override
  protected final boolean tryAcquire(int flags) {
    if (tryTake(flags, TURN)) {
      return true;
    }
    Waiting waiting = Holders.find().waiting;
    if (waiting != null && System.nanoTime() - waiting.since > STARVED_AFTER_NANOS) {
      int unused = (int) WORD.getAndBitwiseOr(this, STARVED);
    }
    return false;
  }

  @Override
  protected final boolean tryRelease(int amount) {
    setExclusiveOwnerThread(null);
    int unused = (int) WORD.getAndAdd(this, -amount);
    return true;
  }
}
