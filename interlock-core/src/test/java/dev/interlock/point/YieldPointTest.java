package dev.interlock.point;

import static dev.interlock.point.Tasks.PATIENCE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interlock.finding.Findings;
import dev.interlock.finding.Kind;
import dev.interlock.lock.Guard;
import dev.interlock.lock.Mutex;
import dev.interlock.loop.EventLoop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YieldPointTest {
  static final YieldPoint POINT = YieldPoint.of("forms::task::before_work");

  final Tasks tasks = new Tasks();

  @Test
  void aParkedTaskLeavesItsThreadFreeAndResumesThere() throws Exception {
    ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
    try (Gate gate = POINT.arm()) {
      CompletableFuture<Thread> resumedOn = new CompletableFuture<>();
      loop.execute(
          () -> POINT.pass(loop).thenRun(() -> resumedOn.complete(Thread.currentThread())));
      Thread worker = loop.schedule(Thread::currentThread, 1, MILLISECONDS).get(20, SECONDS);
      assertThat(resumedOn).isNotDone();

      gate.releaseOne();

      assertThat(resumedOn.get(20, SECONDS)).isSameAs(worker);
    } finally {
      loop.shutdownNow();
    }
  }

  @Test
  void aReleaserThatWaitsForTheStageDoesNotResumeTheTask() throws Exception {
    ExecutorService loop = Executors.newSingleThreadExecutor();
    try (Gate gate = POINT.arm()) {
      for (int round = 0; round < 2000; round++) {
        CompletableFuture<?> stage = round % 2 == 0
            ? POINT.pass(loop).toCompletableFuture()
            : POINT.after(CompletableFuture.completedFuture(1), loop).toCompletableFuture();
        CompletableFuture<Thread> resumedOn = stage.thenApply(unused -> Thread.currentThread());
        gate.releaseOne();
        stage.get(20, SECONDS);
        assertThat(resumedOn.get(20, SECONDS)).isNotSameAs(Thread.currentThread());
      }
    } finally {
      loop.shutdownNow();
    }
  }

  @Test
  void everyFormCarriesStraightOnWhenNothingIsArmed() {
    List<String> steps = new ArrayList<>();
    POINT.pass(tasks).thenRun(() -> steps.add("stage"));
    POINT.pass(tasks, () -> steps.add("callback"));
    POINT.after(CompletableFuture.completedStage("minimal"), tasks).thenAccept(steps::add);
    POINT.after(CompletableFuture.completedFuture("plain"), tasks).thenAccept(steps::add);
    POINT.block();
    assertThat(steps).containsExactly("stage", "callback", "minimal", "plain");
  }

  @Test
  void aCallbackResumesOnItsExecutor() {
    List<String> steps = new ArrayList<>();
    try (Gate gate = POINT.arm()) {
      POINT.pass(tasks, () -> steps.add("resumed"));
    }
    assertThat(steps).isEmpty();
    tasks.drain();
    assertThat(steps).containsExactly("resumed");
  }

  @Test
  void afterArrivesWhenItsStageSucceedsEvenIfArmedLater() {
    CompletableFuture<String> source = new CompletableFuture<>();
    CompletableFuture<String> result = POINT.after(source, tasks).toCompletableFuture();
    try (Gate gate = POINT.arm()) {
      assertThat(gate.arrivals()).isZero();
      source.complete("value");
      assertThat(gate.arrivals()).isOne();
    }
    assertThat(result).isNotDone();
    tasks.drain();
    assertThat(result).isCompletedWithValue("value");
  }

  @Test
  void afterPassesAFailureOnAndACancellationBack() {
    IOException failure = new IOException();
    CompletableFuture<String> pending = new CompletableFuture<>();
    try (Gate gate = POINT.gate().optional().arm()) {
      assertThat(POINT
              .after(CompletableFuture.failedFuture(failure), tasks)
              .handle((value, thrown) -> thrown))
          .isCompletedWithValue(failure);
      assertThat(POINT.after(pending, tasks).toCompletableFuture().cancel(false))
          .isTrue();
      assertThat(pending).isCancelled();
      assertThat(gate.arrivals()).isZero();
    }
  }

  @Test
  void aRefusedTaskFailsButNotOnTheReleasingThread() throws Exception {
    ExecutorService stopped = Executors.newSingleThreadExecutor();
    stopped.shutdown();
    CompletableFuture<List<Object>> handled;
    try (Gate gate = POINT.arm()) {
      handled = POINT
          .pass(stopped)
          .handle((value, failure) -> List.of(failure.getClass(), Thread.currentThread()))
          .toCompletableFuture();
    }
    assertThat(handled.get(20, SECONDS))
        .contains(RejectedExecutionException.class)
        .doesNotContain(Thread.currentThread());
  }

  @Test
  void anInterruptEndsABlockAndIsKept() throws Exception {
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    Thread thread = new Thread(() -> {
      POINT.block();
      interrupted.complete(Thread.interrupted());
    });
    try (Gate gate = POINT.arm()) {
      thread.start();
      gate.awaitArrival(PATIENCE);
      thread.interrupt();
      assertThat(interrupted.get(20, SECONDS)).isTrue();
      assertThat(gate.parked()).isZero();
    }
  }

  @Test
  void anEarlierInterruptDoesNotOpenTheGate() throws Exception {
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    Thread thread = new Thread(() -> {
      Thread.currentThread().interrupt();
      POINT.block();
      interrupted.complete(Thread.interrupted());
    });
    try (Gate gate = POINT.arm()) {
      thread.start();
      gate.awaitArrival(PATIENCE);
      thread.join(50);
      assertThat(gate.parked()).isOne();
    }
    assertThat(interrupted.get(20, SECONDS)).isTrue();
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void blockedVirtualThreadsFreeTheirCarriers() throws Exception {
    ExecutorService virtual = (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    try (Gate gate = POINT.arm()) {
      for (int i = 0; i < 2000; i++) {
        virtual.execute(POINT::block);
      }
      gate.awaitArrival(2000, PATIENCE);
      assertThat(gate.parked()).isEqualTo(2000);
    }
    virtual.shutdown();
    assertThat(virtual.awaitTermination(20, SECONDS)).isTrue();
  }

  @Test
  void blockingOnAnEventLoopNamesTheRightForm() {
    ExecutorService executor = Executors.newSingleThreadExecutor();
    try {
      CompletableFuture<Void> task =
          CompletableFuture.runAsync(POINT::block, EventLoop.mark("forms", executor));
      assertThatThrownBy(() -> task.get(20, SECONDS))
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContainingAll("\"forms\"", POINT.name(), "pass(executor)");
    } finally {
      executor.shutdownNow();
    }
  }

  @Test
  void everyFormRefusesAHeldLockThoughUnarmedButAFailpointDoesNot() {
    Failpoint failpoint = Failpoint.of(POINT.name());
    CompletableFuture<String> source = new CompletableFuture<>();
    CompletableFuture<String> reachedLater = POINT.after(source, tasks).toCompletableFuture();
    List<Runnable> forms = List.of(
        () -> POINT.pass(tasks),
        () -> POINT.pass(tasks, () -> {}),
        () -> POINT.after(source, tasks),
        POINT::block);
    long before = Findings.count(Kind.HELD_ACROSS_ASYNC);

    try (Guard<String> guard = Mutex.of("forms_conn", "").lock()) {
      forms.forEach(form -> assertThatIllegalStateException()
          .isThrownBy(form::run)
          .withMessageContaining("forms_conn"));
      source.complete("under the lock");
      failpoint.hit();
    }

    assertThat(reachedLater).isCompletedExceptionally();
    assertThat(Findings.count(Kind.HELD_ACROSS_ASYNC) - before).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "raft::tick::between_iterations",
        "raft::tick::before_send",
        "raft::tick::after_send",
        "raft.log::Tick-2::after_read_v2_before_send"
      })
  void aWellFormedNameIsAccepted(String name) {
    assertThat(YieldPoint.of(name).name()).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "raft::tick::during_send, ambiguous",
    "raft::before_send, {module}",
    "a::raft::tick::before_send, {module}",
    "'', {module}",
    "::tick::before_send, empty",
    "raft:::tick::before_send, letters",
    "raft::my tick::before_send, letters",
    "raft::tick::send, must end in",
    "raft::tick::before_, must end in",
    "raft::tick::after_, must end in",
    "raft::tick::after_read_before_, must end in",
    "raft::tick::after__before_send, must end in",
    "raft::tick::between_sends, must end in"
  })
  void aMalformedNameIsRefusedWhereverItIsUsed(String name, String reason) {
    List<Runnable> uses = List.of(
        () -> YieldPoint.of(name),
        () -> Failpoint.of(name),
        () -> Gate.arm(name),
        () -> Failpoint.configure(name, "off"));
    uses.forEach(use ->
        assertThatIllegalArgumentException().isThrownBy(use::run).withMessageContaining(reason));
  }
}
