package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread holds and waits for. It is exact for a thread that stands still, and may be torn
 * for one that runs.
 *
 * @param thread null once the thread has ended
 * @param loop the event loop that the thread belongs to
 * @param holds outermost first
 * @param waiting null for a thread in a condition's {@code await}, until it is signalled or gives
 *     up
 */
public record ThreadLocks(
    long id,
    String name,
    @Nullable Thread thread,
    @Nullable String loop,
    List<Held> holds,
    @Nullable Wanted waiting) {
  /**
   * A held lock.
   *
   * @param lockId tells instances apart
   * @param site where it was taken, or the last site sampled for its name
   * @param since the {@link System#nanoTime} at which it was taken, the same in every look at one
   *     hold
   */
  public record Held(
      long lockId, String lock, Mode mode, @Nullable Location site, long since) {}

  /**
   * A wait for a lock. A reader waits for the lock's exclusive holder or {@code draining} writer;
   * any other waiter waits for every holder.
   *
   * @param since the {@link System#nanoTime} at which the wait began
   * @param draining whether this is a writer that keeps new readers out while it waits for the
   *     present ones
   */
  public record Wanted(
      long lockId,
      String lock,
      Mode mode,
      Location site,
      long since,
      boolean timed,
      boolean draining) {}
}
