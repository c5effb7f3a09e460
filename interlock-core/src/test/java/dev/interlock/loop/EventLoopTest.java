package dev.interlock.loop;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Kind;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.lock.LockFixture;
import dev.interlock.lock.LockOption;
import dev.interlock.lock.Mutex;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventLoopTest extends LockFixture {
  private final ExecutorService executor = Executors.newSingleThreadExecutor();
  private final ExecutorService second = Executors.newSingleThreadExecutor();
  private final Mutex<int[]> slow = mutex("slow");
  private final Mutex<int[]> brief = mutex("brief", LockOption.BRIEF);

  @AfterEach
  void stop() {
    executor.shutdownNow();
    second.shutdownNow();
  }

  @Test
  void onlyABriefLockMayBeTakenOnALoopEvenWhenItIsFreeAndHot() throws Exception {
    Runnable hot = () -> {
      for (int i = 0; i < 100_000; i++) {
        slow.run(value -> {});
      }
    };
    on(executor, hot);
    EventLoop.mark("io", executor);
    on(executor, () -> brief.run(value -> {}));
    assertThat(findings).isEmpty();
    on(executor, () -> slow.run(value -> {}));
    assertThat(kinds()).containsExactly(Kind.BLOCKED_LOOP);
    assertThat(findings.get(0).summary()).contains("\"io\"", "\"slow_");
  }

  @Test
  void closingLiftsTheRules() throws Exception {
    EventLoop loop = EventLoop.mark("io", executor);
    on(loop, () -> assertThat(LockInspector.currentLoop()).isEqualTo("io"));
    loop.close();
    on(loop, () -> slow.run(value -> {}));
    assertThat(findings).isEmpty();
  }

  @Test
  void eachMemberOfAGroupIsMarked() throws Exception {
    class Group implements Executor, Iterable<Executor> {
      @Override
      public void execute(Runnable task) {
        executor.execute(task);
      }

      @Override
      public Iterator<Executor> iterator() {
        return List.<Executor>of(executor, second).iterator();
      }
    }
    EventLoop.mark("group", new Group());
    on(second, () -> assertThat(LockInspector.currentLoop()).isEqualTo("group"));
  }

  @Test
  void aFactoryMarksEveryThreadOfAPool() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(
        2, EventLoop.threads("pool", Executors.defaultThreadFactory()));
    try {
      on(pool, () -> slow.run(value -> {}));
    } finally {
      pool.shutdown();
    }
    assertThat(kinds()).containsExactly(Kind.BLOCKED_LOOP);
  }

  @Test
  void aDirectExecutorDoesNotMarkItsCaller() {
    EventLoop.mark("direct", Runnable::run).execute(() -> slow.run(value -> {}));
    assertThat(LockInspector.currentLoop()).isNull();
    assertThat(findings).isEmpty();
  }

  @Test
  void aTaskThatLeavesALockHeldIsReportedOnceAsItEnds() throws Exception {
    EventLoop loop = EventLoop.mark("io", executor);
    on(loop, brief.asLock()::lock);
    on(loop, () -> {});
    assertThat(kinds()).containsExactly(Kind.ABANDONED_LOCK);
    on(loop, brief.asLock()::unlock);
  }

  @Test
  void soIsOneThatWasHandedStraightToTheExecutor() throws Exception {
    EventLoop.mark("io", executor);
    on(executor, this::leak);
    until(() -> !findings.isEmpty());
    assertThat(kinds()).containsExactly(Kind.ABANDONED_LOCK);
    assertThat(findings.get(0).locations().get(0).method()).isEqualTo("leak");
    on(executor, brief.asLock()::unlock);
  }

  private void leak() {
    brief.asLock().lock();
  }

  private static void on(Executor target, Runnable task) throws Exception {
    CompletableFuture.runAsync(task, target).get(SECONDS, TimeUnit.SECONDS);
  }
}
