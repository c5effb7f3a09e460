package dev.interlock.benchmarks.explorer;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The state of {@link Subject#WAKE_UP}, which every tool shares. */
final class Signal {
  final CompletableFuture<Boolean> woken = new CompletableFuture<>();
  private volatile boolean set;
  private volatile @Nullable CompletableFuture<Boolean> waiter;

  boolean isSet() {
    return set;
  }

  /** The reader's second half. The faulty one trusts what it saw before it registered. */
  void register(boolean seen, boolean faulty) {
    waiter = woken;
    if (faulty ? seen : set) {
      woken.complete(true);
    }
  }

  void raise() {
    set = true;
  }

  void wake() {
    CompletableFuture<Boolean> registered = waiter;
    if (registered != null) {
      registered.complete(true);
    }
  }

  void check() {
    if (!woken.isDone()) {
      throw new AssertionError("lost wake-up");
    }
  }
}
