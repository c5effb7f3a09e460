package dev.interlock.benchmarks.lock;

import dev.interlock.lock.LockOption;
import dev.interlock.lock.Mutex;
import dev.interlock.loop.EventLoop;
import dev.interlock.loop.Offload;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Tasks on an event loop and offloaded calls, beside the executors alone. Times are for one task.
 */
public class LoopBenchmark extends LockBenchmark {
  private static final int BATCH = 1000;

  private final ExecutorService executor = Executors.newSingleThreadExecutor();
  private final ExecutorService pool = Executors.newFixedThreadPool(2);
  private final Offload offload = Offload.create("blocking", 2, BATCH);

  private final ExecutorService marked = Executors.newSingleThreadExecutor();
  private final EventLoop loop = EventLoop.mark("io", marked);
  private final Mutex<Counter> brief = Mutex.of("brief", counter, LockOption.BRIEF);
  private final Lock jdk = new ReentrantLock();

  @TearDown
  public void stop() {
    offload.close();
    pool.shutdown();
    marked.shutdown();
    executor.shutdown();
  }

  /** Each task takes a lock that is declared brief. */
  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void task() throws InterruptedException {
    runBatch(loop, () -> brief.run(Counter::increment));
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void taskJdk() throws InterruptedException {
    runBatch(executor, () -> counter.incrementUnder(jdk));
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void offload() throws InterruptedException {
    CountDownLatch resumed = new CountDownLatch(BATCH);
    for (int i = 0; i < BATCH; i++) {
      offload.call(() -> resumed, executor).thenAccept(CountDownLatch::countDown);
    }
    resumed.await();
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void offloadJdk() throws InterruptedException {
    CountDownLatch resumed = new CountDownLatch(BATCH);
    for (int i = 0; i < BATCH; i++) {
      CompletableFuture<?> unused = CompletableFuture.supplyAsync(() -> resumed, pool)
          .thenAcceptAsync(CountDownLatch::countDown, executor);
    }
    resumed.await();
  }

  private static void runBatch(Executor loop, Runnable task) throws InterruptedException {
    CountDownLatch done = new CountDownLatch(1);
    for (int i = 1; i < BATCH; i++) {
      loop.execute(task);
    }
    loop.execute(done::countDown);
    done.await();
  }
}
