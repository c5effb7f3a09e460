package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.together;

import java.util.concurrent.atomic.AtomicBoolean;

/** As {@link Polled}, where the class that sets the flag loads before the one that waits for it. */
@SuppressWarnings({"JdkObsolete", "ThreadPriorityCheck"})
public final class PolledLater {
  private static volatile boolean opened;

  private final StringBuffer a = new StringBuffer();
  private final StringBuffer b = new StringBuffer();
  private volatile boolean done;
  private volatile boolean early;

  private PolledLater() {}

  public static void setByTheOuterClass() throws Exception {
    PolledLater it = new PolledLater();
    together(() -> opened = it.a.append(it.b) != null, new Stage.Step() {
      @Override
      public void take() {
        while (!opened) {
          Thread.yield();
        }
        it.b.append(it.a);
      }
    });
  }

  public static void setByAnEarlierNestedClass() throws Exception {
    PolledLater it = new PolledLater();
    together(it.new Setter(), it.new Waiter());
  }

  private final class Setter implements Stage.Step {
    @Override
    public void take() {
      a.append(b);
      done = true;
    }
  }

  private final class Waiter implements Stage.Step {
    @Override
    public void take() {
      while (!done) {
        Thread.yield();
      }
      b.append(a);
    }
  }

  public static void capturedAtomic() throws Exception {
    PolledLater it = new PolledLater();
    AtomicBoolean ready = new AtomicBoolean();
    together(() -> ready.set(it.a.append(it.b) != null), new Stage.Step() {
      @Override
      public void take() {
        while (!ready.get()) {
          Thread.yield();
        }
        it.b.append(it.a);
      }
    });
  }

  public static void setBeforeTheLoopHasLoaded() throws Exception {
    PolledLater it = new PolledLater();
    Stage.inTurn(
        () -> it.early = it.a.append(it.b) != null,
        () -> new Stage.Step() {
          @Override
          public void take() {
            while (!it.early) {
              Thread.yield();
            }
            it.b.append(it.a);
          }
        }.take());
  }

  public static void declaredByTheClassOfTheLoop() throws Exception {
    PolledLater it = new PolledLater();
    Worker worker = it.new Worker();
    together(() -> worker.go = it.a.append(it.b) != null, worker);
  }

  private final class Worker implements Stage.Step {
    volatile boolean go;

    @Override
    public void take() {
      while (!go) {
        Thread.yield();
      }
      b.append(a);
    }
  }

  public static void inherited() throws Exception {
    PolledLater it = new PolledLater();
    Heir heir = new Heir();
    together(() -> heir.ready = it.a.append(it.b) != null, () -> {
      heir.awaitReady();
      it.b.append(it.a);
    });
  }

  public static void staticAndInherited() throws Exception {
    PolledLater it = new PolledLater();
    together(() -> Base.allReady = it.a.append(it.b) != null, () -> {
      Heir.awaitAll();
      it.b.append(it.a);
    });
  }

  private static class Base {
    static volatile boolean allReady;
    volatile boolean ready;
  }

  private static final class Heir extends Base {
    void awaitReady() {
      while (!ready) {
        Thread.yield();
      }
    }

    static void awaitAll() {
      while (!allReady) {
        Thread.yield();
      }
    }
  }
}
