package dev.interlock.examples.oracle;

import dev.interlock.loop.Offload;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;

/**
 * The replicated log of a cluster of one, where an entry is decided once it is on disk. Every entry
 * says "raise the high-water mark to at least n", so the last position stands for the whole log.
 */
public final class Log {
  /** The index of an entry, and the high-water mark after it. */
  record Position(long index, long highWater) {
    static final Position START = new Position(0, 0);

    Position next(long stored) {
      return new Position(index + 1, Math.max(highWater, stored));
    }
  }

  private final LongUnaryOperator disk;
  private final Offload writer;
  private final Executor loop;
  private final AtomicReference<Position> decided = new AtomicReference<>(Position.START);

  /**
   * Creates a log over {@code disk}, which durably raises the mark and returns it, and may block.
   */
  public Log(LongUnaryOperator disk, Offload writer, Executor loop) {
    this.disk = disk;
    this.writer = writer;
    this.loop = loop;
  }

  /** Appends an entry, and gives its index on the loop once it is decided. */
  CompletionStage<Long> append(long atLeast) {
    return writer.call(() -> decide(disk.applyAsLong(atLeast)), loop);
  }

  /** Appends an entry that changes nothing. Once it is applied, so is every earlier one. */
  CompletionStage<Long> appendBarrier() {
    return append(0);
  }

  Position decided() {
    return Objects.requireNonNull(decided.get());
  }

  private long decide(long stored) {
    return decided.updateAndGet(last -> last.next(stored)).index();
  }
}
