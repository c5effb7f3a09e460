package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.together;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** As {@link Ordered}, by a flag that the second thread waits for. */
@SuppressWarnings({"JdkObsolete", "ThreadPriorityCheck"})
public final class Polled {
  private static volatile boolean done;

  private final StringBuffer a = new StringBuffer();
  private final StringBuffer b = new StringBuffer();
  private volatile Thread.State state;

  private Polled() {
    state = Thread.State.NEW;
  }

  public static void staticField() throws Exception {
    Polled it = new Polled();
    together(() -> done = it.a.append(it.b) != null, () -> {
      while (!done) {}
      it.b.append(it.a);
    });
  }

  public static void fieldSetByANestedClass() throws Exception {
    Polled it = new Polled();
    Stage.Step first = new Stage.Step() {
      @Override
      public void take() {
        it.a.append(it.b);
        it.state = Thread.State.TERMINATED;
      }
    };
    together(first, () -> {
      while (it.state != Thread.State.TERMINATED) {
        try {
          Thread.sleep(1);
        } catch (InterruptedException unexpected) {
          throw new AssertionError(unexpected);
        }
      }
      it.b.append(it.a);
    });
  }

  public static void counter() throws Exception {
    Polled it = new Polled();
    AtomicInteger count = new AtomicInteger();
    together(() -> count.addAndGet(it.a.append(it.b).length() + 1), () -> {
      while (count.get() < 1) {
        rest();
      }
      it.b.append(it.a);
    });
  }

  private static void rest() {
    LockSupport.parkNanos(100_000);
  }

  public static void reference() throws Exception {
    Polled it = new Polled();
    AtomicReference<Object> result = new AtomicReference<>();
    together(() -> result.compareAndSet(null, it.a.append(it.b)), () -> {
      do {
        Thread.yield();
      } while (result.get() == null);
      it.b.append(it.a);
    });
  }

  public static void spinLock() throws Exception {
    Polled it = new Polled();
    AtomicBoolean taken = new AtomicBoolean();
    together(
        () -> spinning(taken, () -> it.a.append(it.b)),
        () -> spinning(taken, () -> it.b.append(it.a)));
  }

  private static void spinning(AtomicBoolean taken, Runnable step) {
    while (!taken.compareAndSet(false, true)) {
      Thread.onSpinWait();
    }
    step.run();
    taken.set(false);
  }

  public static void copiedIntoAVariable() throws Exception {
    Polled it = new Polled();
    AtomicReference<StringBuffer> result = new AtomicReference<>();
    together(() -> result.set(it.a.append(it.b)), () -> {
      StringBuffer seen;
      while ((seen = result.get()) == null) {
        Thread.yield();
      }
      it.b.append(seen);
    });
  }

  public static void classThatNeverPauses() throws Exception {
    Polled it = new Polled();
    BareSpin spin = new BareSpin();
    together(() -> spin.open(it.a.append(it.b) != null), () -> {
      spin.pass();
      it.b.append(it.a);
    });
  }

  private static final class BareSpin {
    private volatile boolean opened;

    void open(boolean value) {
      opened = value;
    }

    void pass() {
      while (!opened) {}
    }
  }
}
