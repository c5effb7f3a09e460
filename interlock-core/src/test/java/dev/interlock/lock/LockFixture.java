package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.internal.Log;
import dev.interlock.internal.Registration;
import dev.interlock.internal.finding.FindingStore;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.internal.lock.Strictness;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Threads, fresh lock names and captured findings, for tests of the locks. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class LockFixture {
  protected static final long SECONDS = 60;
  private static final AtomicInteger NAMES = new AtomicInteger();

  protected final List<Finding> findings = new CopyOnWriteArrayList<>();
  protected final List<String> log = new CopyOnWriteArrayList<>();
  private final Deque<Registration> open = new ArrayDeque<>();

  /** A body that may throw. */
  public interface Job {
    void run() throws Exception;
  }

  /** A thread and how it ended. */
  public record Actor<T>(Thread thread, CompletableFuture<T> result) {
    public T join() throws Exception {
      return result.get(SECONDS, TimeUnit.SECONDS);
    }

    /** Returns what the thread threw, or null. */
    public Throwable failure() throws Exception {
      return result.handle((value, failure) -> failure).get(SECONDS, TimeUnit.SECONDS);
    }

    /** Returns once the thread is parked in a wait for a lock. */
    public Actor<T> blocked() {
      until(() -> LockInspector.threads().stream()
              .anyMatch(seen -> seen.thread() == thread && seen.waiting() != null)
          && (thread.getState() == Thread.State.WAITING
              || thread.getState() == Thread.State.TIMED_WAITING));
      return this;
    }
  }

  @BeforeEach
  void capture() {
    open.push(FindingStore.observe(findings::add));
    open.push(Log.redirect((level, message) -> log.add(message)));
  }

  @AfterEach
  void stopCapturing() {
    open.forEach(Registration::close);
  }

  protected void beStrict() {
    open.push(Strictness.open(() -> true));
  }

  protected List<Kind> kinds() {
    return findings.stream().map(Finding::kind).toList();
  }

  protected List<String> flushedLog() throws InterruptedException {
    assertThat(Log.flush(SECONDS, TimeUnit.SECONDS)).isTrue();
    return log;
  }

  /** Returns a name that no other test has taught the order graph. */
  protected static String fresh(String name) {
    return name + "_" + NAMES.incrementAndGet();
  }

  protected static Mutex<int[]> mutex(String name, LockOption... options) {
    return Mutex.of(fresh(name), new int[1], options);
  }

  protected static RwLock<int[]> rwLock(String name, LockOption... options) {
    return RwLock.of(fresh(name), new int[1], options);
  }

  protected static List<LockSeries> series(String lock) {
    return LockInspector.series().stream()
        .filter(series -> series.lock().equals(lock))
        .toList();
  }

  protected static Actor<Object> start(String name, Job job) {
    return call(name, () -> {
      job.run();
      return null;
    });
  }

  protected static <T> Actor<T> call(String name, Callable<T> body) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Thread thread = new Thread(
        () -> {
          try {
            result.complete(body.call());
          } catch (Throwable failure) {
            result.completeExceptionally(failure);
          }
        },
        name);
    thread.setDaemon(true);
    thread.start();
    return new Actor<>(thread, result);
  }

  protected static void await(CountDownLatch latch) throws InterruptedException {
    assertThat(latch.await(SECONDS, TimeUnit.SECONDS)).isTrue();
  }

  /** Counts down, and waits for the others to. */
  protected static void meet(CountDownLatch latch) throws InterruptedException {
    latch.countDown();
    await(latch);
  }

  protected static void nest(Mutex<?> outer, Mutex<?> inner) {
    try (Guard<?> first = outer.lock();
        Guard<?> second = inner.lock()) {
      assertThat(second).isNotSameAs(first);
    }
  }
}
