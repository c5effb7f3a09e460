package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.inTurn;
import static dev.interlock.agent.programs.Stage.onOneWorker;
import static dev.interlock.agent.programs.Stage.under;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** As {@link Feasible}, beside something that looks like order or a gate and is none. */
@SuppressWarnings({"JdkObsolete", "FutureReturnValueIgnored", "WaitNotInLoop"})
public final class Unordered {
  private static final Unordered SHARED = new Unordered();

  private final StringBuffer a = new StringBuffer();
  private final StringBuffer b = new StringBuffer();

  private Unordered() {}

  public static void flagSetTooEarly() throws Exception {
    Unordered it = new Unordered();
    AtomicBoolean go = new AtomicBoolean();
    inTurn(
        () -> {
          go.set(true);
          it.a.append(it.b);
        },
        () -> {
          while (!go.get()) {
            Thread.onSpinWait();
          }
          it.b.append(it.a);
        });
  }

  public static void flagWithATimeOut() throws Exception {
    Unordered it = new Unordered();
    AtomicBoolean done = new AtomicBoolean();
    inTurn(() -> done.set(it.a.append(it.b) != null), () -> {
      for (int i = 0; i < 10 && !done.get(); i++) {
        Thread.onSpinWait();
      }
      it.b.append(it.a);
    });
  }

  public static void sharedCounter() throws Exception {
    Unordered it = new Unordered();
    AtomicInteger count = new AtomicInteger();
    inTurn(() -> count.addAndGet(it.a.append(it.b).length()), () -> {
      count.incrementAndGet();
      it.b.append(it.a);
    });
  }

  public static void twoTasksOfOneWorker() {
    Unordered it = new Unordered();
    onOneWorker(Executors.newCachedThreadPool(), () -> it.a.append(it.b), () -> it.b.append(it.a));
  }

  public static void twoForkedTasks() {
    Unordered it = new Unordered();
    onOneWorker(new ForkJoinPool(2), () -> it.a.append(it.b), () -> it.b.append(it.a));
  }

  public static void anotherForkedTask() throws Exception {
    Unordered it = new Unordered();
    inTurn(() -> ForkJoinTask.adapt(() -> it.a.append(it.b)).invoke(), () -> {
      ForkJoinTask.adapt(() -> {}).invoke();
      it.b.append(it.a);
    });
  }

  @SuppressWarnings("ModifiedButNotUsed") // That nobody takes from it is the point.
  public static void sameElementInAnotherQueue() throws Exception {
    Unordered it = new Unordered();
    BlockingQueue<String> first = new LinkedBlockingQueue<>();
    BlockingQueue<String> second = new LinkedBlockingQueue<>(List.of("token"));
    inTurn(
        () -> {
          it.a.append(it.b);
          first.put("token");
        },
        () -> {
          second.take();
          it.b.append(it.a);
        });
  }

  public static void notifyOfAnotherMonitor() throws Exception {
    Unordered it = new Unordered();
    Object outer = new Object();
    Object inner = new Object();
    inTurn(
        () -> {
          it.a.append(it.b);
          synchronized (outer) {
            synchronized (inner) {
              inner.notifyAll();
            }
          }
        },
        () -> {
          synchronized (outer) {
            outer.wait(1);
          }
          it.b.append(it.a);
        });
  }

  public static void timedWaitUnderInnerLock() throws Exception {
    Lock outer = new ReentrantReadWriteLock().writeLock();
    Condition never = outer.newCondition();
    Unordered it = new Unordered();
    inTurn(
        () -> under(outer, () -> it.a.setLength(0)),
        () -> under(outer, () -> {
          synchronized (it.a) {
            never.await(1, TimeUnit.MILLISECONDS);
          }
        }));
  }

  public static void crowdInBetween() throws Exception {
    Unordered it = new Unordered();
    Unordered other = new Unordered();
    Stage.Step[] crowd = new Stage.Step[300];
    Arrays.fill(crowd, (Stage.Step) () -> other.a.append(other.b));
    // The first request is this thread's own. The end of another would put its clock in the table
    // of hand-offs, where a crowd now and then meets it by chance.
    AtomicLong requests = new AtomicLong();
    Thread second = Stage.start("second", () -> {
      Stage.until(() -> requests.get() > 0);
      Stage.together(crowd);
      it.b.append(it.a);
    });
    synchronized (it.a) {
      it.b.setLength(0);
    }
    requests.incrementAndGet();
    second.join();
  }

  public static void gateReleasedBeforeTheResult() throws Exception {
    Unordered it = new Unordered();
    Lock gate = new ReentrantLock();
    FutureTask<?> task = new FutureTask<>(() -> it.a.append(it.b));
    AtomicBoolean ran = new AtomicBoolean();
    inTurn(() -> under(gate, () -> it.b.append(it.a)), () -> {
      under(gate, () -> {
        Stage.start("task", () -> {
          task.run();
          ran.set(true);
        });
        Stage.until(ran::get);
        Stage.awaitSearch();
      });
      task.get();
    });
  }

  public static void twoTasksUnderOneGate() throws Exception {
    Unordered it = new Unordered();
    under(new ReentrantLock(), () -> inTurn(() -> it.a.append(it.b), () -> it.b.append(it.a)));
  }

  public static void gateGivenUpByAWait() throws Exception {
    Unordered it = new Unordered();
    Lock gate = new ReentrantLock();
    Condition done = gate.newCondition();
    inTurn(
        () -> under(gate, () -> it.b.append(it.a)),
        () -> under(gate, () -> {
          Stage.start("task", () -> {
            it.a.append(it.b);
            under(gate, done::signal);
          });
          done.await();
        }));
  }

  public static void staticInitialiserLast() throws Exception {
    inTurn(() -> SHARED.b.append(SHARED.a), Late::touch);
  }

  private static final class Late {
    static {
      SHARED.a.append(SHARED.b);
    }

    static void touch() {}
  }

  public static void constructorOfAnotherInstance() throws Exception {
    Account first = new Account();
    Account second = new Account();
    inTurn(() -> first.pay(second), () -> new Account(second, first));
  }

  private static final class Account {
    Account() {}

    Account(Account from, Account to) {
      from.pay(to);
    }

    synchronized void pay(Account to) {
      to.receive();
    }

    synchronized void receive() {}
  }
}
