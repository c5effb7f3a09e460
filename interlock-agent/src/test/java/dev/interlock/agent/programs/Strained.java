package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.until;

import dev.interlock.testing.Ballast;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Locks and hands off with a full heap and a pending interrupt, which needs no memory without the
 * agent. Its only feasible cycle comes afterwards.
 */
@SuppressWarnings({"JdkObsolete", "LockNotBeforeTry"})
public final class Strained {
  private static final StringBuffer A = new StringBuffer();
  private static final StringBuffer B = new StringBuffer();
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final CountDownLatch FIRST_DONE = new CountDownLatch(1);
  private static final AtomicInteger TURN = new AtomicInteger();

  private Strained() {}

  /** Its flag is first set on the full heap, as by a handler of that error. */
  private static final class Status {
    volatile boolean failed;

    void fail() {
      failed = true;
    }
  }

  public static void main(String[] arguments) throws Exception {
    // Making a lambda takes memory, so all are made before the heap is full.
    BooleanSupplier full = () -> TURN.get() == 1;
    BooleanSupplier newcomerDone = () -> TURN.get() == 2;
    BooleanSupplier roomAgain = () -> TURN.get() == 3;
    Thread second = Stage.start("second", () -> {
      FIRST_DONE.await();
      until(roomAgain);
      B.append(A);
    });
    Stage.start("newcomer", () -> {
      until(full);
      nest();
      TURN.set(2);
    });
    Status status = new Status();
    rehearse();
    until(() -> second.getState() == Thread.State.WAITING);
    A.append(B);
    Ballast.fill();
    status.fail();
    TURN.set(1);
    until(newcomerDone);
    Thread.currentThread().interrupt();
    FIRST_DONE.countDown();
    nest();
    Ballast.drop();
    if (!Thread.interrupted() || LOCK.isLocked() || !status.failed) {
      throw new AssertionError("The interrupt or the flag is lost, or the lock is held");
    }
    TURN.set(3);
    second.join();
    afterwards();
  }

  /** The first call of a method links it, which takes memory with or without the agent. */
  private static void rehearse() {
    nest();
    new CountDownLatch(1).countDown();
    TURN.set(0);
    Stage.pause();
    Thread.currentThread().interrupt();
    Thread.interrupted();
  }

  private static void nest() {
    LOCK.lock();
    A.setLength(0);
    LOCK.unlock();
  }

  private static void afterwards() throws InterruptedException {
    StringBuffer first = new StringBuffer();
    StringBuffer second = new StringBuffer();
    Stage.inTurn(() -> first.append(second), () -> second.append(first));
  }
}
