package dev.interlock.examples.oracle;

import dev.interlock.examples.oracle.PersistException.Reason;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a consensus library. Its owner says who leads, and it refuses the writes of any
 * other epoch.
 */
public final class Driver {
  /** Says whether this node leads in an epoch. */
  record Leadership(long epoch, boolean ours) {}

  private final Host host;
  private final Executor loop;
  private final List<Consumer<Leadership>> watchers = new CopyOnWriteArrayList<>();
  private Leadership current = new Leadership(0, false); // Used on the loop only.

  public Driver(Host host, Executor loop) {
    this.host = host;
    this.loop = loop;
  }

  /** Makes this node the leader, unless the epoch is not new. */
  public void grant(long epoch) {
    loop.execute(() -> change(new Leadership(epoch, true)));
  }

  /** Makes another node the leader, unless the epoch is not new. */
  public void revoke(long epoch) {
    loop.execute(() -> change(new Leadership(epoch, false)));
  }

  void watch(Consumer<Leadership> watcher) {
    watchers.add(watcher);
  }

  boolean leads(long epoch) {
    return current.ours() && current.epoch() == epoch;
  }

  CompletionStage<Long> load() {
    return host.currentHighWater();
  }

  /** Stores a ceiling, and fails unless this node leads in {@code epoch} from start to end. */
  CompletionStage<@Nullable Void> persist(long ceiling, long epoch) {
    return requireLeader(epoch)
        .thenCompose(unused -> host.submitAdvance(ceiling))
        .thenCompose(stored -> requireLeader(epoch));
  }

  private CompletionStage<@Nullable Void> requireLeader(long epoch) {
    return leads(epoch)
        ? CompletableFuture.completedFuture(null)
        : CompletableFuture.failedFuture(
            new PersistException(current.ours() ? Reason.FENCED : Reason.NOT_LEADER));
  }

  private void change(Leadership next) {
    if (next.epoch() > current.epoch()) {
      current = next;
      watchers.forEach(watcher -> watcher.accept(next));
    }
  }
}
