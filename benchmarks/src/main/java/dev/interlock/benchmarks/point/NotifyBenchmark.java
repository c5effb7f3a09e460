package dev.interlock.benchmarks.point;

import dev.interlock.point.Notify;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.infra.Blackhole;

/** Registering and waking waiters, beside bare futures that nothing queues. */
public class NotifyBenchmark extends PointBenchmark {
  @Param({"1", "10000"})
  int waiters;

  private final Notify notify = new Notify();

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
  public void bareFutures(Blackhole sink) {
    for (int i = 0; i < waiters; i++) {
      CompletableFuture<String> future = new CompletableFuture<>();
      sink.consume(future);
      future.complete("woken");
    }
  }

  private void register(Blackhole sink) {
    for (int i = 0; i < waiters; i++) {
      sink.consume(notify.notified());
    }
  }
}
