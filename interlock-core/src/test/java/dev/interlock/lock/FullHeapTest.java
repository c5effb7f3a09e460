package dev.interlock.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.lock.LockFixture.Job;
import dev.interlock.loop.Offload;
import dev.interlock.point.Notify;
import dev.interlock.testing.Ballast;
import dev.interlock.testing.Child;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The heap fills up, to the last byte, before and during each operation. */
// One thread takes a lock and another fills the heap, so the usual shapes do not fit.
@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop"})
class FullHeapTest {
  private static final long PATIENCE_MILLIS = 60_000;

  @ParameterizedTest
  @ValueSource(classes = {UnderEachForm.class, WhileWaiting.class})
  void nothingIsLeftHeld(Class<?> main) throws Exception {
    Child child = Child.java(main, "-Xmx8m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    assertThat(child.output()).contains("all free");
  }

  static final class UnderEachForm {
    public static void main(String[] args) throws Exception {
      Forms forms = new Forms();
      for (Map.Entry<String, Job> form : forms.all(Ballast::fill).entrySet()) {
        Job job = form.getValue();
        survive(job); // Full at the release.
        survive(job); // Full from the start.
        Ballast.drop();
        forms.requireFree(form.getKey());
      }
      releaseMany(forms.outer.asLock());
      forms.requireFree("many releases");
      finishTasks();
      System.out.println("all free");
    }

    private static void releaseMany(Lock reentrant) {
      for (int i = 0; i < 130; i++) {
        reentrant.lock();
      }
      Ballast.fill();
      for (int i = 0; i < 130; i++) {
        reentrant.unlock();
      }
      Ballast.drop();
    }

    private static void finishTasks() {
      Notify notify = new Notify();
      CompletableFuture<Void> waiter = notify.notified();
      Queue<Runnable> tasks = new ArrayDeque<>();
      CompletionStage<Object> stage = Offload.on("heap", tasks::add, 1)
          .call(
              () -> {
                Ballast.fill();
                notify.notifyOne();
                return new long[100];
              },
              tasks::add);
      tasks.remove().run();
      Ballast.drop();
      tasks.remove().run();
      if (!waiter.isDone() || !stage.toCompletableFuture().isCompletedExceptionally()) {
        throw new AssertionError("A task was lost");
      }
    }
  }

  static final class WhileWaiting {
    private static volatile boolean returnedWithoutTheLock;

    public static void main(String[] args) throws Exception {
      Forms forms = new Forms();
      Lock mutex = forms.mutex.asLock();
      Lock read = forms.table.asReadWriteLock().readLock();
      Lock write = forms.table.asReadWriteLock().writeLock();
      for (List<Lock> pair :
          List.of(List.of(mutex, mutex), List.of(read, write), List.of(write, read))) {
        Lock held = pair.get(0);
        Lock wanted = pair.get(1);
        held.lock();
        Thread waiter = parked(() -> forms.outer.run(unused -> {
          wanted.lock();
          wanted.unlock();
        }));
        Ballast.fill();
        held.unlock();
        finish(waiter);
        forms.requireFree("a wait for " + wanted);
      }
      returnFromAwait(mutex);
      forms.requireFree("await");
      System.out.println(returnedWithoutTheLock ? "await lost its lock" : "all free");
    }

    private static void returnFromAwait(Lock lock) throws Exception {
      Condition changed = lock.newCondition();
      Thread sleeper = parked(() -> {
        returnedWithoutTheLock = true;
        lock.lock();
        try {
          changed.await();
        } finally {
          lock.unlock();
          returnedWithoutTheLock = false;
        }
      });
      lock.lock();
      Ballast.fill();
      sleeper.interrupt();
      while (sleeper.isAlive() && !isParkedElsewhere(sleeper, changed)) {
        sleeper.join(1);
      }
      lock.unlock();
      finish(sleeper);
    }

    private static boolean isParkedElsewhere(Thread thread, Object blocker) {
      Object present = LockSupport.getBlocker(thread);
      return present != null && present != blocker;
    }

    private static Thread parked(Job job) throws InterruptedException {
      Thread thread = new Thread(() -> survive(job));
      thread.setDaemon(true);
      thread.start();
      do {
        thread.join(1);
      } while (thread.isAlive() && !isParkedElsewhere(thread, null));
      return thread;
    }

    private static void finish(Thread thread) throws InterruptedException {
      thread.join(PATIENCE_MILLIS);
      Ballast.drop();
    }
  }

  private static void survive(Job job) {
    try {
      job.run();
    } catch (OutOfMemoryError | InterruptedException expected) {
      // What counts is what is left.
    } catch (Exception failure) {
      throw new AssertionError(failure);
    }
  }
}
