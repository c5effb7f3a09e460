package dev.interlock.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.lock.LockFixture.Job;
import dev.interlock.loop.Offload;
import dev.interlock.point.Gate;
import dev.interlock.point.Notify;
import dev.interlock.point.YieldPoint;
import dev.interlock.testing.Child;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

/** Each operation is tried at every depth of a stack that is all but full. */
class FullStackTest {
  private static final Executor DIRECT = Runnable::run;

  private static int successes;

  static final class Locks {
    public static void main(String[] args) throws Exception {
      Forms forms = new Forms();
      Map<String, Job> all = forms.all(() -> {});
      for (String warmth : args) {
        for (Map.Entry<String, Job> form : all.entrySet()) {
          for (int i = Integer.parseInt(warmth); i > 0; i--) {
            form.getValue().run();
          }
          atEachDepth(form.getValue());
          forms.requireFree(form.getKey() + " after " + warmth);
        }
      }
      System.out.println("all free");
    }
  }

  static final class Tasks {
    public static void main(String[] args) throws Exception {
      Notify notify = new Notify();
      for (Runnable wake : new Runnable[] {notify::notifyOne, notify::notifyWaiters}) {
        CompletableFuture<Void> waiter = notify.notified();
        atEachDepth(wake::run);
        System.out.print("woken " + waiter.isDone() + ", ");
        notify.notified().cancel(false);
      }
      YieldPoint point = YieldPoint.of("stack::task::before_work");
      try (Gate gate = point.arm()) {
        point.pass(DIRECT);
        int[] returned = {1};
        atEachDepth(() -> {
          point.pass(DIRECT);
          returned[0]++;
        });
        System.out.print("phantoms " + (gate.parked() - returned[0]) + ", ");
      }
      Queue<Runnable> pool = new ArrayDeque<>();
      Offload offload = Offload.on("stack", pool::add, 1);
      Job call = () -> offload.call(() -> 0, DIRECT);
      for (int i = 0; i < 2; i++) {
        call.run();
        pool.remove().run();
        atEachDepth(call);
        pool.remove().run();
      }
      System.out.println("room kept");
    }
  }

  private static void atEachDepth(Job job) throws Exception {
    successes = 0;
    descend(job);
  }

  @SuppressWarnings("InfiniteRecursion") // That is the point.
  private static void descend(Job job) throws Exception {
    try {
      descend(job);
    } catch (StackOverflowError bottom) {
      // The attempts begin here.
    }
    if (successes < 100) {
      try {
        job.run();
        successes++;
      } catch (VirtualMachineError full) {
        // One frame further up, then.
      }
    }
  }

  @Test
  void aFirstUseLeavesNothingHeldAndNothingBroken() throws Exception {
    assertThat(child(Locks.class, "-XX:TieredStopAtLevel=1").arguments("0").output())
        .contains("all free");
  }

  @Test
  void aCompiledAcquisitionLeavesRoomForAnInterpretedRelease() throws Exception {
    Child child = child(
        Locks.class,
        "-Xbatch",
        "-XX:CompileCommand=exclude,*.RawLock::unlock",
        "-XX:CompileCommand=exclude,*.LockWord::leave");
    assertThat(child.arguments("20000").output()).contains("all free");
  }

  @Test
  void noWaiterIsLostNoTaskIsLeftAtAGateAndNoRoomInAPool() throws Exception {
    assertThat(child(Tasks.class, "-Dinterlock.points=true", "-Xint").output())
        .contains("woken true, woken true, phantoms 0, room kept");
  }

  private static Child child(Class<?> main, String... options) {
    return Child.java(main, options)
        .environment(Map.of("JDK_JAVA_OPTIONS", "-Xss300k -XX:-StackTraceInThrowable"));
  }
}
