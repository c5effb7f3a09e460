package dev.interlock.examples.oracle;

import dev.interlock.examples.store.Locks;
import dev.interlock.lock.LockOption;
import dev.interlock.lock.Mutex;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Hands out the timestamps of one epoch from memory, and never one above the durable ceiling. */
final class Allocator {
  /** How far the ceiling is raised at a time, and so how many timestamps a restart may skip. */
  static final long WINDOW = 1_000_000;

  private final Mutex<Range> hlc;
  private final LongFunction<CompletionStage<@Nullable Void>> persist;

  /** The latest raising of the ceiling, which all who wait for it share. Used on the loop only. */
  private CompletableFuture<@Nullable Void> extension = CompletableFuture.completedFuture(null);

  /** Creates an allocator for the window above {@code loaded}, which is durable already. */
  Allocator(long loaded, LongFunction<CompletionStage<@Nullable Void>> persist) {
    this.hlc = Locks.ORDER.mutex("hlc", new Range(loaded), LockOption.BRIEF);
    this.persist = persist;
  }

  CompletionStage<Long> take(int count) {
    OptionalLong first = hlc.with(range -> range.take(count));
    if (first.isPresent()) {
      return CompletableFuture.completedFuture(first.getAsLong());
    }
    if (extension.isDone()) {
      long ceiling = hlc.with(range -> range.ceiling) + WINDOW;
      extension = persist
          .apply(ceiling)
          .thenRun(() -> hlc.run(range -> range.ceiling = ceiling))
          .toCompletableFuture();
    }
    return extension.thenCompose(unused -> take(count));
  }

  /** Invariant: {@code issued <= ceiling}, and the ceiling is on disk. */
  private static final class Range {
    long issued;
    long ceiling;

    Range(long loaded) {
      issued = loaded;
      ceiling = loaded + WINDOW;
    }

    OptionalLong take(int count) {
      if (count > ceiling - issued) {
        return OptionalLong.empty();
      }
      issued += count;
      return OptionalLong.of(issued - count + 1);
    }
  }
}
