package dev.interlock.diagnosis.internal.track;

import static dev.interlock.diagnosis.Scene.awaitFinding;
import static dev.interlock.diagnosis.Scene.names;
import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.finding.Finding;
import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.testing.Child;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** Virtual threads without the agent. What cannot be ended has a process of its own. */
@EnabledForJreRange(minVersion = 25)
class VirtualThreadsTest {
  @Test
  void aCycleOfTheirLocksIsSeenThoughNoOwnerIs() throws Exception {
    assertThat(Child.java(Crossing.class).output())
        .contains("[left]", "its holder cannot be known");
  }

  @Test
  void aCrowdIsCappedAndItsDumpIsGivenUp() throws Exception {
    assertThat(Child.java(Crowd.class, "-Xmx128m", "-XX:TieredStopAtLevel=1").output())
        .containsPattern("entries: 200\\d\\d")
        .contains("Virtual threads beyond 20000", "too many for a thread dump");
  }

  private static ExecutorService virtualThreads() throws ReflectiveOperationException {
    return (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  static final class Crossing {
    public static void main(String[] arguments) throws Exception {
      ExecutorService virtual = virtualThreads();
      Lock one = new ReentrantLock();
      Lock two = new ReentrantLock();
      Phaser both = new Phaser(2);
      virtual.execute(() -> cross("left", one, two, both));
      virtual.execute(() -> cross("right", two, one, both));
      Finding found =
          awaitFinding(new LiveJvm(List.of())::look, finding -> names(finding).contains("left"));
      System.out.println(names(found) + found.summary());
    }

    @SuppressWarnings("LockNotBeforeTry") // The fault on show.
    private static void cross(String name, Lock first, Lock second, Phaser both) {
      Thread.currentThread().setName(name);
      first.lock();
      both.arriveAndAwaitAdvance();
      second.lock();
    }

    private Crossing() {}
  }

  static final class Crowd {
    private static final int THREADS = SnapshotBuilder.MAX_VIRTUAL + 500;

    public static void main(String[] arguments) throws Exception {
      ExecutorService virtual = virtualThreads();
      Mutex<String> wanted = Mutex.of("wanted", "");
      LiveJvm jvm = new LiveJvm(List.of());
      Guard<String> held = wanted.lock();
      BlockingQueue<Thread> started = new LinkedBlockingQueue<>();
      for (int i = 0; i < THREADS; i++) {
        virtual.execute(() -> {
          started.add(Thread.currentThread());
          wanted.run(text -> {});
        });
      }
      until(() -> started.size() == THREADS
          && started.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));
      until(() -> jvm.look().gaps().size() == 2);
      Snapshot snapshot = jvm.look();
      System.out.println("entries: " + snapshot.threads().size() + snapshot.gaps() + held.get());
    }

    private Crowd() {}
  }
}
