package dev.interlock.benchmarks.point;

import dev.interlock.point.Notify;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Registering and waking waiters, beside a plain queue of futures, which has no permit and keeps
 * cancelled waiters.
 */
public class NotifyBenchmark extends PointBenchmark {
  @Param({"1", "10000"})
  int waiters;

  private final Notify notify = new Notify();
  private final Queue<CompletableFuture<String>> queue = new ConcurrentLinkedQueue<>();

  @Benchmark
  public void notifyOne(Blackhole sink) {
    register(sink);
    for (int i = 0; i < waiters; i++) {
      notify.notifyOne();
    }
  }

  @Benchmark
  public void notifyWaiters(Blackhole sink) {
    register(sink);
    notify.notifyWaiters();
  }

  @Benchmark
  public void queueOfFutures(Blackhole sink) {
    for (int i = 0; i < waiters; i++) {
      CompletableFuture<String> future = new CompletableFuture<>();
      queue.add(future);
      sink.consume(future);
    }
    for (int i = 0; i < waiters; i++) {
      queue.remove().complete("woken");
    }
  }

  private void register(Blackhole sink) {
    for (int i = 0; i < waiters; i++) {
      sink.consume(notify.notified());
    }
  }
}
