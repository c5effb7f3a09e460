package dev.interlock.junit.manual;

import dev.interlock.point.Failpoint;
import dev.interlock.point.Notify;
import dev.interlock.point.YieldPoint;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/** The service that the manual's pages on points and JUnit test. */
final class Journal {
  static final YieldPoint APPENDED = YieldPoint.of("journal::submit::after_append_before_await");
  static final YieldPoint APPLIED = YieldPoint.of("journal::apply::after_broadcast");
  static final Failpoint FLUSH = Failpoint.of("journal::flush::before_write");
  static final Failpoint SPACE = Failpoint.of("journal::free_space::before_query");

  private final Executor loop;
  private final Notify changed = new Notify();
  private final AtomicLong appended = new AtomicLong();
  private volatile long applied;

  Journal(Executor loop) {
    this.loop = loop;
  }

  CompletionStage<Long> submit() {
    long index = appended.incrementAndGet();
    return APPENDED.forInstance(this).pass(loop).thenCompose(unused -> whenApplied(index));
  }

  private CompletionStage<Long> whenApplied(long index) {
    CompletableFuture<Void> woken = changed.notified(); // Register first, then test.
    if (applied >= index) {
      woken.cancel(false);
      return CompletableFuture.completedFuture(index);
    }
    return woken.thenComposeAsync(unused -> whenApplied(index), loop);
  }

  void applyAll() {
    applied = appended.get();
    changed.notifyWaiters();
    APPLIED.block();
  }

  void flush() throws IOException {
    FLUSH.hitOrThrow(IOException::new);
  }

  long freeSpace() {
    Optional<Long> injected = SPACE.hit(Long::valueOf);
    return injected.orElseGet(this::queryFreeSpace);
  }

  private long queryFreeSpace() {
    return 1024 - appended.get();
  }
}
