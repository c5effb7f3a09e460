package dev.interlock.loop;

import dev.interlock.internal.Announce;
import dev.interlock.internal.ExitDelay;
import dev.interlock.internal.Headroom;
import dev.interlock.internal.Registration;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.LoopMark;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs blocking work away from an event loop, and resumes on the loop. It never blocks its caller:
 * when it is full, the stage fails.
 *
 * <pre>{@code
 * Offload blocking = Offload.create("db", 4, 1000);
 *
 * blocking.call(() -> store.query(key), loop).thenAccept(row -> reply(row));
 * }</pre>
 */
public final class Offload implements AutoCloseable {
  private static final long IDLE_SECONDS = 60;
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(10);

  static {
    Headroom.prepare();
  }

  private final String name;
  private final Executor pool;
  private final long limit;
  private final @Nullable ExitDelay exit;
  private final AtomicInteger unfinished = new AtomicInteger();
  private volatile boolean closed;

  private Offload(String name, Executor pool, long limit, @Nullable ExitDelay exit) {
    this.name = Objects.requireNonNull(name, "name");
    this.pool = pool;
    this.limit = limit;
    this.exit = exit;
  }

  /**
   * Creates a pool of daemon threads, named {@code <name>-1} and so on, which start on demand and
   * end when idle. When the JVM exits, it waits up to ten seconds for the work that the pool has
   * accepted, and logs how many calls it then abandons.
   *
   * @param threads how many calls may run at once
   * @param queued how many more may wait for a thread
   */
  public static Offload create(String name, int threads, int queued) {
    return create(name, threads, queued, EXIT_PATIENCE);
  }

  /**
   * Like {@link #create(String, int, int)}, with another limit on the wait at exit.
   *
   * @param exitPatience how long an exiting JVM waits for accepted work
   */
  public static Offload create(String name, int threads, int queued, Duration exitPatience) {
    if (exitPatience.isNegative()) {
      throw new IllegalArgumentException(
          "The time to wait at exit must not be negative, as " + exitPatience + " is");
    }
    if (threads < 1 || queued < 0) {
      throw new IllegalArgumentException(
          "An offload pool needs at least one thread and a queue of zero or more, not " + threads
              + " and " + queued);
    }
    AtomicInteger started = new AtomicInteger();
    ThreadPoolExecutor pool = new OwnPool(threads, body -> {
      Thread thread = new Thread(body, name + "-" + started.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    });
    ExitDelay exit = new ExitDelay(
        exitPatience,
        calls -> Announce.warning("Offload " + Text.quoted(name)
            + " abandons " + calls + (calls == 1 ? " unfinished call" : " unfinished calls")
            + ", since the JVM is exiting and has waited " + exitPatience.toMillis() + " ms"));
    return new Offload(name, pool, (long) threads + queued, exit);
  }

  /**
   * Offloads to an executor of the caller's, such as one of virtual threads, which {@link #close}
   * leaves running. Draining it before the JVM exits is the caller's job too.
   *
   * @param limit how many calls may be unfinished at once
   */
  public static Offload on(String name, Executor executor, int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException(
          "The limit of unfinished calls must be positive, not " + limit);
    }
    return new Offload(name, Objects.requireNonNull(executor, "executor"), limit, null);
  }

  /**
   * Runs {@code work} on the pool, and completes the stage on {@code loop} with its result or
   * exception.
   *
   * <p>If the pool is full or closed, the stage has already failed with
   * {@link RejectedExecutionException} and the work never runs. If {@code loop} refuses to resume,
   * the stage fails with that refusal on the pool's thread. Work whose stage is cancelled before it
   * starts is skipped.
   */
  public <T extends @Nullable Object> CompletionStage<T> call(
      Callable<? extends T> work, Executor loop) {
    Objects.requireNonNull(work, "work");
    Objects.requireNonNull(loop, "loop");
    Headroom.require();
    Call<T> call = new Call<>(work, loop);
    if (exit != null) {
      exit.begin();
    }
    try {
      if (unfinished.incrementAndGet() > limit || closed) {
        throw new RejectedExecutionException(
            this + (closed ? " is closed" : " is full, with " + limit + " calls unfinished"));
      }
      pool.execute(call);
    } catch (RuntimeException | Error refused) {
      // A pool that cannot start a thread may have queued the call all the same.
      if (call.claim()) {
        unfinished.decrementAndGet();
        allowExit();
        call.result.completeExceptionally(refused);
      }
    }
    return call.result;
  }

  /** Refuses further calls, and returns at once. Those already accepted still run. */
  @Override
  public void close() {
    closed = true;
    if (pool instanceof OwnPool own) {
      own.shutdown();
    }
  }

  @Override
  public String toString() {
    return "Offload " + Text.quoted(name);
  }

  private void allowExit() {
    if (exit != null) {
      exit.end();
    }
  }

  /** One call. Whoever claims it, the pool's thread or the refused caller, gives its room back. */
  private final class Call<T extends @Nullable Object> implements Runnable {
    final CompletableFuture<T> result = new CompletableFuture<>();

    private final Callable<? extends T> work;
    private final Executor loop;
    private final AtomicInteger claims = new AtomicInteger();
    private final Runnable resume = this::complete; // Made now, since the work may fill the heap.
    private @Nullable T value;
    private @Nullable Throwable failure;

    Call(Callable<? extends T> work, Executor loop) {
      this.work = work;
      this.loop = loop;
    }

    boolean claim() {
      return claims.getAndIncrement() == 0;
    }

    @Override
    public void run() {
      if (claim()) {
        try {
          workAndResume();
        } finally {
          allowExit();
        }
      }
    }

    private void workAndResume() {
      try (Registration running = LoopMark.task(name)) {
        if (result.isDone()) {
          return;
        }
        value = work.call();
      } catch (Throwable thrown) {
        failure = thrown;
      } finally {
        unfinished.decrementAndGet();
      }
      try {
        loop.execute(resume);
      } catch (RuntimeException | Error refused) {
        result.completeExceptionally(refused);
      }
    }

    private void complete() {
      if (failure == null) {
        result.complete(value);
      } else {
        result.completeExceptionally(failure);
      }
    }
  }

  private static final class OwnPool extends ThreadPoolExecutor {
    OwnPool(int threads, ThreadFactory factory) {
      super(threads, threads, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory);
      allowCoreThreadTimeOut(true);
    }
  }
}
