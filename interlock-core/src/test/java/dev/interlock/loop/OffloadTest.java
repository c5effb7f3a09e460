package dev.interlock.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Kind;
import dev.interlock.lock.LockFixture;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OffloadTest extends LockFixture {
  private final BlockingQueue<Runnable> loop = new LinkedBlockingQueue<>();
  private final Offload offload = Offload.create("db", 1, 1);
  private final CountDownLatch release = new CountDownLatch(1);

  @AfterEach
  void stop() {
    release.countDown();
    offload.close();
  }

  @Test
  void workRunsOnThePoolAndResumesOnTheLoop() throws Exception {
    CompletableFuture<String> result =
        offload.call(() -> Thread.currentThread().getName(), loop::add).toCompletableFuture();
    Runnable resume = loop.poll(SECONDS, TimeUnit.SECONDS);
    assertThat(result).isNotDone();
    resume.run();
    assertThat(result).isCompletedWithValue("db-1");
  }

  @Test
  void aCheckedExceptionArrivesOnTheLoopToo() throws Exception {
    CompletableFuture<Object> result = offload
        .call(
            () -> {
              throw new IOException("disk");
            },
            loop::add)
        .toCompletableFuture();
    turn();
    assertFailed(result, IOException.class);
  }

  @Test
  void aFullPoolFailsTheStageAndRecovers() throws Exception {
    CompletableFuture<Boolean> running = blockingCall();
    CompletableFuture<Boolean> queued = blockingCall();
    assertFailed(blockingCall(), RejectedExecutionException.class);
    release.countDown();
    turn();
    turn();
    assertThat(running).isCompletedWithValue(true);
    assertThat(queued).isCompletedWithValue(true);
    assertThat(blockingCall()).isNotDone();
  }

  @Test
  void aPoolThatCannotStartAThreadFailsTheStageAndKeepsItsRoom() throws Exception {
    Offload starved = Offload.on(
        "starved",
        task -> {
          throw new OutOfMemoryError("unable to create native thread");
        },
        1);
    for (int i = 0; i < 2; i++) {
      CompletionStage<Integer> stage =
          call("caller", () -> starved.call(() -> 1, loop::add)).join();
      assertFailed(stage.toCompletableFuture(), OutOfMemoryError.class);
    }
  }

  @Test
  void aCallThatWasQueuedAndThenRefusedGivesItsRoomBackOnce() {
    List<Runnable> queued = new ArrayList<>();
    Offload one = Offload.on(
        "once",
        task -> {
          queued.add(task);
          if (queued.size() == 1) {
            throw new OutOfMemoryError("unable to create native thread");
          }
        },
        1);
    assertFailed(one.call(() -> 1, Runnable::run).toCompletableFuture(), OutOfMemoryError.class);
    queued.get(0).run();
    assertThat(one.call(() -> 2, Runnable::run)).isNotDone();
    assertFailed(
        one.call(() -> 3, Runnable::run).toCompletableFuture(), RejectedExecutionException.class);
  }

  @Test
  void aLoopMayRefuseWithAnyException() throws Exception {
    CompletableFuture<Integer> result = Offload.on("direct", Runnable::run, 1)
        .call(() -> 1, task -> {
          throw new IllegalStateException("closed");
        })
        .toCompletableFuture();
    assertFailed(result, IllegalStateException.class);
  }

  @Test
  void closingFinishesWhatWasAccepted() throws Exception {
    CompletableFuture<Boolean> accepted = blockingCall();
    offload.close();
    assertFailed(blockingCall(), RejectedExecutionException.class);
    release.countDown();
    turn();
    assertThat(accepted).isCompletedWithValue(true);
  }

  @Test
  void cancelledWorkIsSkipped() {
    AtomicBoolean ran = new AtomicBoolean();
    Offload manual = Offload.on("manual", loop::add, 1);
    manual.call(() -> ran.getAndSet(true), Runnable::run).toCompletableFuture().cancel(false);
    loop.remove().run();
    assertThat(ran).isFalse();
    assertThat(manual.call(() -> 1, Runnable::run)).isNotDone();
  }

  @Test
  void aLoopThatRefusesToResumeFailsTheStage() {
    CompletableFuture<Integer> result = offload
        .<Integer>call(() -> 1, task -> {
          throw new RejectedExecutionException("shut down");
        })
        .toCompletableFuture();
    assertThat(result)
        .failsWithin(Duration.ofSeconds(SECONDS))
        .withThrowableThat()
        .withMessageContaining("shut down");
  }

  @Test
  void workThatLeavesALockHeldIsReported() throws Exception {
    var guard = offload.call(mutex("leaked")::lock, loop::add).toCompletableFuture();
    turn();
    assertThat(kinds()).containsExactly(Kind.ABANDONED_LOCK);
    offload.call(
        () -> {
          guard.join().close();
          return null;
        },
        loop::add);
    turn();
  }

  private CompletableFuture<Boolean> blockingCall() {
    return offload
        .<Boolean>call(() -> release.await(SECONDS, TimeUnit.SECONDS), loop::add)
        .toCompletableFuture();
  }

  private void turn() throws InterruptedException {
    loop.poll(SECONDS, TimeUnit.SECONDS).run();
  }

  private static void assertFailed(CompletableFuture<?> stage, Class<? extends Throwable> cause) {
    assertThat(stage)
        .failsWithin(Duration.ZERO)
        .withThrowableOfType(ExecutionException.class)
        .withCauseInstanceOf(cause);
  }
}
