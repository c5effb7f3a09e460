package dev.interlock.diagnosis;

import static dev.interlock.diagnosis.Scene.awaitFinding;
import static dev.interlock.diagnosis.Scene.meet;
import static dev.interlock.diagnosis.Scene.names;
import static dev.interlock.diagnosis.Scene.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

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
  void findsACycleOfJoinsAmongManyIdleThreads() {
    for (int i = 0; i < 450; i++) {
      scene.start("idle", () -> {
        synchronized (monitor) {
          while (!Thread.interrupted()) {
            monitor.wait();
          }
        }
      });
    }
    scene.start("parent", () -> {
      Thread parent = Thread.currentThread();
      scene.start("child", parent::join).join();
    });

    assertThat(names(await(Kind.DEADLOCK))).containsExactly("parent", "child");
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
