package dev.interlock.agent.internal.track;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** The least clock that covers all those that any thread has added. */
final class GrowingClock {
  private final AtomicReference<long[]> clock = new AtomicReference<>(Clocks.NOTHING);

  long[] get() {
    return Objects.requireNonNull(clock.get());
  }

  /** Adds a clock, and returns the result. */
  long[] add(long[] more) {
    while (true) {
      long[] old = get();
      long[] joined = Clocks.join(old, more);
      if (joined == old || clock.compareAndSet(old, joined)) {
        return joined;
      }
    }
  }
}
