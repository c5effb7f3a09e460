package dev.interlock.examples.oracle;

import dev.interlock.examples.oracle.Driver.Leadership;
import dev.interlock.examples.oracle.PersistException.Reason;
import dev.interlock.point.Failpoint;
import dev.interlock.point.YieldPoint;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides when this node may issue timestamps. A new leader loads the high-water mark, persists a
 * higher ceiling under its epoch, and only then serves what lies between the two. If another node
 * took over meanwhile, the loaded mark is stale, and the refused persist is what says so.
 */
public class Fence {
  /** What the fence publishes. */
  public record State(long epoch, boolean serving) {}

  private static final String SITE = "server::fence::after_load_before_persist";
  private static final YieldPoint LOADED = YieldPoint.of(SITE);
  private static final Failpoint PERSIST = Failpoint.of(SITE);
  private static final long RETRY_MILLIS = 250;

  private final Driver driver;
  private final ScheduledExecutorService loop;
  private final List<Consumer<State>> observers = new CopyOnWriteArrayList<>();

  // Both are used on the loop only.
  private CompletionStage<@Nullable Void> lastChange = CompletableFuture.completedFuture(null);
  private @Nullable Allocator allocator;

  public Fence(Driver driver, ScheduledExecutorService loop) {
    this.driver = driver;
    this.loop = loop;
  }

  /** Starts to follow the driver's changes of leader. */
  public void start() {
    driver.watch(this::enqueue);
  }

  /** Passes each state that is published from now on to {@code observer}, on the loop. */
  public void observe(Consumer<State> observer) {
    observers.add(observer);
  }

  /** Issues {@code count} consecutive timestamps, and gives the first. Call it on the loop. */
  public CompletionStage<Long> issue(int count) {
    return allocator == null
        ? CompletableFuture.failedFuture(new RejectedExecutionException("this node is not serving"))
        : allocator.take(count);
  }

  /** Serves only once the ceiling is durable. */
  protected CompletionStage<@Nullable Void> persistThenServe(long epoch, long loaded) {
    return LOADED
        .pass(loop)
        .thenCompose(unused -> persist(loaded + Allocator.WINDOW, epoch))
        .thenRun(() -> serve(epoch, loaded));
  }

  /** Passes a refusal on, so that the node stays out of service. */
  protected CompletionStage<@Nullable Void> persist(long ceiling, long epoch) {
    return PERSIST
        .hit(Fence::injectedFailure)
        .<CompletionStage<@Nullable Void>>map(CompletableFuture::failedFuture)
        .orElseGet(() -> driver.persist(ceiling, epoch));
  }

  protected final void serve(long epoch, long loaded) {
    publish(epoch, new Allocator(loaded, ceiling -> driver.persist(ceiling, epoch)));
  }

  /** Handles changes one at a time, in order. */
  private void enqueue(Leadership change) {
    lastChange = lastChange.thenCompose(unused -> handle(change));
  }

  private CompletionStage<@Nullable Void> handle(Leadership change) {
    publish(change.epoch(), null);
    if (!change.ours()) {
      return CompletableFuture.completedFuture(null);
    }
    return driver
        .load()
        .thenCompose(loaded -> persistThenServe(change.epoch(), loaded))
        .exceptionally(failure -> {
          retryUnlessRefused(change, failure);
          return null;
        });
  }

  private void retryUnlessRefused(Leadership change, Throwable failure) {
    if (failure.getCause() instanceof PersistException refusal
        && refusal.reason() != Reason.STORAGE) {
      return;
    }
    System.getLogger(Fence.class.getName())
        .log(Level.WARNING, "Not serving yet: " + failure.getMessage());
    Runnable retry = () -> {
      if (driver.leads(change.epoch())) {
        enqueue(change);
      }
    };
    Future<?> unused = loop.schedule(retry, RETRY_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void publish(long epoch, @Nullable Allocator next) {
    allocator = next;
    State state = new State(epoch, next != null);
    observers.forEach(observer -> observer.accept(state));
  }

  /** Reads the argument of {@code return(not_leader)}, {@code return(fenced)} and the like. */
  private static PersistException injectedFailure(@Nullable String reason) {
    return new PersistException(
        reason == null ? Reason.STORAGE : Reason.valueOf(reason.toUpperCase(Locale.ROOT)));
  }
}
