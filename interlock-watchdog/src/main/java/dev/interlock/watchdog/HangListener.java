package dev.interlock.watchdog;

import dev.interlock.finding.Finding;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Hears of hangs, long holds and blocked loops. Each listener is called in order on a daemon of its
 * own, so one that blocks or throws harms only itself. Calls beyond 1,024 waiting ones are dropped.
 */
@FunctionalInterface
public interface HangListener {
  /** Called when a fault is first reported, and again if its kind changes. */
  void found(Finding finding);

  /** Called when a fault has ended, with how long it was seen for. */
  default void cleared(Finding finding, Duration lasted) {}

  /** Called when the bundle of a hang is complete on disk. */
  default void captured(Path bundle) {}
}
