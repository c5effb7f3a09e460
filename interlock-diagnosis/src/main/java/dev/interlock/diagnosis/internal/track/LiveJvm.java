package dev.interlock.diagnosis.internal.track;

import dev.interlock.diagnosis.internal.live.InterlockLocks;
import dev.interlock.diagnosis.internal.live.Sampler;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.Source;
import java.util.List;
import java.util.stream.Stream;

/** Takes snapshots of this JVM. It remembers the previous one, and is for one thread at a time. */
public final class LiveJvm {
  private final Sampler sampler;

  /** Creates a reader of the JVM's and Interlock's own locks, and then of {@code sources}. */
  public LiveJvm(List<Source> sources) {
    sampler = new Sampler(
        Stream.concat(Stream.of(new InterlockLocks()), sources.stream()).toList());
  }

  /**
   * Takes a snapshot that is cheap enough to repeat twice a second. It stops the JVM only to read
   * the stacks of threads that have not moved since the previous call, and of those that they wait
   * for.
   */
  public Snapshot look() {
    return sampler.take(false);
  }

  /** Takes a snapshot of every thread, with its stack. */
  public Snapshot complete() {
    return sampler.take(true);
  }
}
