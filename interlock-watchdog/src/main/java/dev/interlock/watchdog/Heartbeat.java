package dev.interlock.watchdog;

/**
 * A promise to make progress. If the beats stop for longer than the limit that was given to
 * {@link Watchdog#heartbeat}, that is a {@code stall}, shown with the stack of the thread that beat
 * last.
 */
public interface Heartbeat extends AutoCloseable {
  /** Notes progress. Any thread may call this; it reads no clock and never blocks. */
  void beat();

  /** Ends the promise, so that silence is no longer a fault. */
  @Override
  void close();
}
