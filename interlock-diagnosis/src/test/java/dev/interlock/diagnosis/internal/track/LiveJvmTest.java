package dev.interlock.diagnosis.internal.track;

import static dev.interlock.diagnosis.Scene.awaitFinding;
import static dev.interlock.diagnosis.Scene.meet;
import static dev.interlock.diagnosis.Scene.names;
import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.Scene;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.testing.Child;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledForJreRange;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveJvmTest {
  private static final ReentrantLock SHARED = new ReentrantLock();

  private final Scene scene = new Scene();
  private final LiveJvm jvm = new LiveJvm(List.of());
  private final ReentrantLock lock = new ReentrantLock();
  private final Object monitor = new Object();

  @AfterEach
  void endThreads() {
    scene.close();
  }

  private Finding await(Kind kind) {
    return awaitFinding(jvm::look, finding -> finding.kind() == kind);
  }

  private void enterMonitor() {
    synchronized (monitor) {
      monitor.notifyAll();
    }
  }

  @Test
  void findsACycleOfAMonitorAndALock() throws Exception {
    CountDownLatch both = new CountDownLatch(2);
    Thread first = scene.start("monitor-first", () -> {
      synchronized (monitor) {
        meet(both);
        lock.lockInterruptibly();
      }
    });
    Thread second = scene.start("lock-first", () -> {
      lock.lockInterruptibly();
      meet(both);
      enterMonitor();
    });

    Finding finding = await(Kind.DEADLOCK);

    assertThat(names(finding)).containsExactly(first.getName(), second.getName());
    assertThat(finding.threads())
        .allSatisfy(thread -> assertThat(thread.stack()).isNotEmpty());
    assertThat(finding.threads().get(0).wants())
        .isEqualTo(finding.threads().get(1).holds().get(0).what());
    assertThat(Diagnosis.ofThisJvm().findings())
        .extracting(Finding::summary)
        .containsExactly(finding.summary());
  }

  @Test
  void followsAJoin() {
    scene.start("parent", () -> {
      synchronized (monitor) {
        scene.start("child", this::enterMonitor).join();
      }
    });

    assertThat(names(await(Kind.DEADLOCK))).containsExactly("parent", "child");
  }

  @Test
  void namesAHolderThatHasEnded() throws Exception {
    scene.start("leaker", lock::lock).join(60_000);
    scene.start("victim", lock::lockInterruptibly);

    assertThat(names(await(Kind.ABANDONED_LOCK))).containsExactly("leaker", "victim");
  }

  @Test
  void aHolderInAnUntimedWaitIsAStall() throws Exception {
    CountDownLatch held = new CountDownLatch(2);
    scene.start("holder", () -> {
      synchronized (monitor) {
        meet(held);
        new CountDownLatch(1).await();
      }
    });
    meet(held);
    scene.start("waiter", this::enterMonitor);

    Finding finding = await(Kind.STALL);

    assertThat(names(finding)).containsExactly("holder", "waiter");
    assertThat(finding.summary()).contains("waits for CountDownLatch@", "LiveJvmTest.java");
  }

  @Test
  @DisabledForJreRange(minVersion = 21, maxVersion = 23) // Any process may have virtual threads.
  void aHangThatStaysAsItIsIsNotDescribedAgain() throws Exception {
    assertThat(Child.java(Unchanged.class, "-XX:TieredStopAtLevel=1").output().lines())
        .containsExactly(
            "[holder, waiter]", "[holder, waiter, latecomer]", "moved on", "[holder, waiter]");
  }

  /** Nothing is repeated beside virtual threads, which another test may have started. */
  static final class Unchanged {
    private static final LiveJvm JVM = new LiveJvm(List.of());

    public static void main(String[] arguments) throws Exception {
      ReentrantLock lock = new ReentrantLock();
      CountDownLatch moveOn = new CountDownLatch(1);
      try (Scene scene = new Scene()) {
        scene.start("holder", () -> {
          lock.lock();
          try {
            moveOn.await();
            Thread.sleep(Long.MAX_VALUE);
          } finally {
            lock.unlock();
          }
        });
        until(lock::isLocked);
        scene.start("waiter", lock::lockInterruptibly);
        printOnceRepeated(2);
        Thread latecomer = scene.start("latecomer", lock::lockInterruptibly);
        printOnceRepeated(3);
        moveOn.countDown();
        until(() -> JVM.look().threads().stream()
            .anyMatch(thread -> thread.state() == Thread.State.TIMED_WAITING));
        System.out.println("moved on");
        untilRepeated(3);
        latecomer.interrupt();
        printOnceRepeated(2);
      }
    }

    private static void printOnceRepeated(int threads) {
      untilRepeated(threads);
      System.out.println(JVM.look().threads().stream()
          .sorted(Comparator.comparingLong(ThreadState::id))
          .map(ThreadState::name)
          .toList());
    }

    @SuppressWarnings("ReferenceEquality")
    private static void untilRepeated(int threads) {
      until(() -> {
        Snapshot first = JVM.look();
        return first == JVM.look() && first.threads().size() == threads;
      });
    }

    private Unchanged() {}
  }

  @Test
  void findsACycleAcrossAMutexAndAMonitor() {
    Mutex<String> mutex = Mutex.of("ledger", "");
    CountDownLatch both = new CountDownLatch(2);
    scene.start("monitor-first", () -> {
      synchronized (monitor) {
        meet(both);
        mutex.lockInterruptibly().close();
      }
    });
    scene.start("mutex-first", () -> {
      try (Guard<String> guard = mutex.lock()) {
        meet(both);
        enterMonitor();
      }
    });

    Finding finding = await(Kind.DEADLOCK);

    assertThat(names(finding)).containsExactly("monitor-first", "mutex-first");
    assertThat(finding.threads().get(0).wants()).isEqualTo("lock \"ledger\"");
  }

  static final class Slow {
    static final ReentrantLock NEEDED = SHARED;

    static {
      try {
        SHARED.lockInterruptibly();
        SHARED.unlock();
      } catch (InterruptedException ended) {
        // The scene was closed.
      }
    }
  }

  @Test
  void findsACycleThroughAClassInitialiser() {
    scene.start("user", () -> {
      SHARED.lock();
      try {
        scene.start("initialiser", () -> assertThat(Slow.NEEDED).isNotNull());
        until(SHARED::hasQueuedThreads);
        assertThat(Slow.NEEDED).isSameAs(SHARED);
      } finally {
        SHARED.unlock();
      }
    });

    Finding finding = await(Kind.DEADLOCK);

    assertThat(names(finding)).containsExactly("user", "initialiser");
    assertThat(finding.summary()).contains("the initialisation of " + Slow.class.getName());
  }

  @Test
  void aCycleOfJoinsAmongManyIdleThreadsIsInTheNextLook() {
    startManyIdleThreads();
    jvm.look();
    Thread parent = scene.start("parent", () -> {
      Thread self = Thread.currentThread();
      Thread child = scene.start("child", self::join);
      until(() -> child.getState() == Thread.State.WAITING);
      child.join();
    });
    until(() -> parent.getState() == Thread.State.WAITING);

    assertThat(jvm.look().threads()).extracting(ThreadState::name).contains("parent", "child");
    assertThat(names(await(Kind.DEADLOCK))).containsExactly("parent", "child");
  }

  @Test
  void findsACycleOfJoinsWhoseThreadsLookAsIdleAsBefore() {
    startManyIdleThreads();
    Thread[] pair = new Thread[2];
    Thread gate = scene.start("gate", () -> new CountDownLatch(1).await());
    for (int i = 0; i < 2; i++) {
      int other = 1 - i;
      pair[i] = scene.start("pair-" + i, () -> {
        while (gate.isAlive()) {
          synchronized (monitor) {
            monitor.wait();
          }
        }
        pair[other].join();
      });
    }
    until(() -> Stream.of(pair).allMatch(thread -> thread.getState() == Thread.State.WAITING));
    jvm.look();
    gate.interrupt();
    until(() -> !gate.isAlive());
    enterMonitor();

    assertThat(names(await(Kind.DEADLOCK))).containsExactly("pair-0", "pair-1");
  }

  private void startManyIdleThreads() {
    Object never = new Object();
    for (int i = 0; i < 450; i++) {
      scene.start("idle", () -> {
        synchronized (never) {
          while (!Thread.interrupted()) {
            never.wait();
          }
        }
      });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"monitor", "mutex"})
  @EnabledForJreRange(minVersion = 25)
  void findsACycleOfVirtualThreadsAloneOverAMonitorAnd(String other) throws Exception {
    assertThat(Child.java(VirtualCrossing.class).arguments(other).output())
        .contains("[left, right]");
  }

  /** Monitors cannot be interrupted, so this has a process of its own. */
  static final class VirtualCrossing {
    public static void main(String[] arguments) throws Exception {
      ExecutorService virtual = (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      Mutex<String> mutex = Mutex.of("ledger", "");
      Consumer<Runnable> one = monitor();
      Consumer<Runnable> two =
          arguments[0].equals("mutex") ? body -> mutex.run(held -> body.run()) : monitor();
      Phaser all = new Phaser(3);
      virtual.execute(() -> cross("left", one, two, all));
      virtual.execute(() -> cross("right", two, one, all));
      all.arriveAndAwaitAdvance();
      Finding found =
          awaitFinding(new LiveJvm(List.of())::look, finding -> finding.kind() == Kind.DEADLOCK);
      System.out.println(names(found));
    }

    private static Consumer<Runnable> monitor() {
      Object monitor = new Object();
      return body -> {
        synchronized (monitor) {
          body.run();
        }
      };
    }

    private static void cross(
        String name, Consumer<Runnable> first, Consumer<Runnable> second, Phaser all) {
      Thread.currentThread().setName(name);
      first.accept(() -> {
        all.arriveAndAwaitAdvance();
        second.accept(() -> {});
      });
    }

    private VirtualCrossing() {}
  }

  @Test
  void aThreadWithIdsOfItsOwnBlindsNothing() throws Exception {
    Runnable lockFirst = () -> {
      lock.lock();
      try {
        enterMonitor();
      } finally {
        lock.unlock();
      }
    };
    Thread numbered = new Thread(lockFirst, "numbered") {
      @Override
      @SuppressWarnings("deprecation") // From JDK 19 on, for this very reason.
      public long getId() {
        return 0;
      }
    };
    scene.start("parent", () -> {
      synchronized (monitor) {
        numbered.start();
        until(lock::isLocked);
        lock.lockInterruptibly();
      }
    });
    assertThat(names(await(Kind.DEADLOCK))).containsExactlyInAnyOrder("parent", "numbered");
  }

  @Test
  void aLookLeavesIdleThreadsOut() {
    Thread idle = scene.start("idle", () -> new CountDownLatch(1).await());
    until(() -> idle.getState() == Thread.State.WAITING);

    jvm.look();

    assertThat(jvm.look().threads()).noneMatch(thread -> thread.name().equals("idle"));
    assertThat(jvm.complete().threads())
        .anyMatch(thread -> thread.name().equals("idle") && !thread.stack().isEmpty());
  }
}
