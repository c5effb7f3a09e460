package dev.interlock.point;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Child;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** What is decided once in a process: the switch and the environment. */
class ProcessTest {
  static final String ON = "-Dinterlock.points=true";

  static final class UsesEveryForm {
    static final YieldPoint POINT = YieldPoint.of("not even a name");
    static final Failpoint FAULT = Failpoint.of("env::one::before_use");
    static final Executor LOOP = Runnable::run;
    static final CompletionStage<String> STAGE = new CompletableFuture<>();

    static boolean untouched() throws IOException {
      POINT.block();
      POINT.pass(LOOP, () -> {});
      FAULT.hit();
      FAULT.hitOrThrow(IOException::new);
      return POINT.forInstance(LOOP).pass(LOOP).toCompletableFuture().isDone()
          && POINT.after(STAGE, LOOP) == STAGE
          && FAULT.hit(text -> text).isEmpty();
    }

    public static void main(String[] args) throws IOException {
      com.sun.management.ThreadMXBean threads =
          (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
      boolean untouched = untouched();
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 100_000; i++) {
        untouched &= untouched();
      }
      long each = (threads.getCurrentThreadAllocatedBytes() - before) / 100_000;
      System.out.println("untouched " + untouched + ", " + each + " bytes each");
    }
  }

  @Test
  void pointsThatAreOffAllocateNothingLoadNoRegistryAndWarnOnceOfTheEnvironment() throws Exception {
    String output = run(
        UsesEveryForm.class,
        Map.of("FAILPOINTS", "env::one::before_use=panic", "GOFAIL_FAILPOINTS", "junk"),
        "-Xlog:class+load",
        "-XX:TieredStopAtLevel=1");
    assertThat(output)
        .contains("untouched true, 0 bytes each", "internal.point.Switch ")
        .containsOnlyOnce("FAILPOINTS ignored")
        .doesNotContain("point.Registry", "point.Site", "internal.lock.");
  }

  static final class Arms {
    public static void main(String[] args) {
      List<Runnable> ways = List.of(
          () -> YieldPoint.of("env::one::before_use").arm(),
          () -> Gate.arm("env::one::before_use"),
          () -> Failpoint.configure("env::one::before_use", "off"));
      for (Runnable way : ways) {
        try {
          way.run();
        } catch (IllegalStateException refused) {
          System.out.println(refused.getMessage());
        }
      }
    }
  }

  @Test
  void armingWhileOffNamesTheFlag() throws Exception {
    assertThat(run(Arms.class, Map.of()).lines())
        .filteredOn(line -> line.contains(ON))
        .hasSize(3);
  }

  static final class HitsTwo {
    public static void main(String[] args) {
      for (String name : List.of("env::one::before_use", "env::two::before_use")) {
        try {
          System.out.println(
              name + " gives " + Failpoint.of(name).hit(text -> text).orElse("nothing"));
        } catch (IllegalArgumentException bad) {
          System.out.println(bad.getMessage());
        }
      }
    }
  }

  @Test
  void failpointsOverridesGofailsVariable() throws Exception {
    Map<String, String> variables = Map.of(
        "GOFAIL_FAILPOINTS", "env::one::before_use=return(go);env::two::before_use=return(go)",
        "FAILPOINTS", "env::one::before_use=return(rust);foreign=off");
    assertThat(run(HitsTwo.class, variables, ON))
        .contains("one::before_use gives rust", "two::before_use gives go", "will never fire");
  }

  @Test
  void aBadEntryIsNamedAndNothingIsApplied() throws Exception {
    Map<String, String> variables = Map.of(
        "GOFAIL_FAILPOINTS", "env::two::before_use=return(go)",
        "FAILPOINTS", "env::two::before_use=return(rust);env::one::before_use=retrun");
    assertThat(run(HitsTwo.class, variables, ON))
        .contains("entry \"env::one::before_use=retrun\"", "two::before_use gives nothing");
  }

  @Test
  void aMistypedNameInTheEnvironmentIsLoggedAtExit() throws Exception {
    assertThat(run(
            HitsTwo.class,
            Map.of("FAILPOINTS", "env::one::before_us=off;env::two::before_use=off"),
            ON))
        .containsOnlyOnce("could never fire")
        .contains("Did you mean \"env::one::before_use\"");
  }

  @Test
  void aSwitchThatIsNeitherTrueNorFalseIsLogged() throws Exception {
    assertThat(run(HitsTwo.class, Map.of(), "-Dinterlock.points"))
        .containsOnlyOnce("leaves it off");
  }

  static final class NamesEachInstance {
    public static void main(String[] args) {
      YieldPoint first = YieldPoint.of("flood::first::before_use");
      for (int i = 0; i < 1_000_000; i++) {
        YieldPoint.of("flood::n" + i + "::before_use").pass(Runnable::run, () -> {});
      }
      try (Gate gate = first.arm()) {
        first.pass(Runnable::run, () -> System.out.println("released"));
      }
      try {
        Gate.arm("flood::n999999::before_use");
      } catch (IllegalStateException refused) {
        System.out.println(refused.getMessage());
      }
      Failpoint.configure("flood::first::before_use", "off").close();
    }
  }

  @Test
  void aMillionNamesCostOneWarningAndAMistypedOneIsLoggedAtItsClose() throws Exception {
    assertThat(run(NamesEachInstance.class, Map.of(), ON, "-Xmx96m", "-XX:+UseSerialGC"))
        .containsOnlyOnce("more than 250000 yield point names")
        .contains("released", "other names came first", "That is the name of a yield point");
  }

  static final class BlocksInThePool {
    public static void main(String[] args) throws Exception {
      YieldPoint point = YieldPoint.of("pool::task::before_work");
      CountDownLatch occupied = new CountDownLatch(1);
      ForkJoinPool.commonPool().execute(() -> {
        occupied.countDown();
        new Semaphore(0).acquireUninterruptibly();
      });
      occupied.await();
      AtomicReference<Thread> worker = new AtomicReference<>();
      AtomicReference<Thread> ranNext = new AtomicReference<>();
      Gate gate = point.arm();
      ForkJoinPool.commonPool().execute(() -> {
        worker.set(Thread.currentThread());
        CompletableFuture<?> unused =
            CompletableFuture.runAsync(() -> ranNext.set(Thread.currentThread()));
        point.block();
      });
      gate.awaitArrival(Tasks.PATIENCE);
      while (worker.get().getState() != Thread.State.WAITING) {
        worker.get().join(1);
      }
      System.out.println("buried " + (ranNext.get() == worker.get()));
    }
  }

  @Test
  void aBlockedWorkerOfTheCommonPoolRunsNoOtherTaskOnTopOfItsOwn() throws Exception {
    String twoWorkers = "-Djava.util.concurrent.ForkJoinPool.common.parallelism=2";
    assertThat(run(BlocksInThePool.class, Map.of(), ON, twoWorkers)).contains("buried false");
  }

  String run(Class<?> main, Map<String, String> variables, String... options) throws Exception {
    return Child.java(main, options).environment(variables).output();
  }
}
