package dev.interlock.metrics.internal;

/** The gauges. Each has one label. */
public enum Level {
  OLDEST_WAIT("lock.oldest.wait", true, "lock", "Age of the oldest wait in progress"),
  OLDEST_HOLD("lock.oldest.hold", true, "lock", "Age of the oldest hold in progress"),
  WAITERS("lock.waiters", false, "lock", "Threads that wait for the lock now"),
  LOOP_LAG("loop.lag", true, "loop", "How long a task waits for the event loop"),
  HEARTBEAT_AGE("heartbeat.age", true, "heartbeat", "Time since the last beat"),
  ACTIVE_FINDINGS("active.findings", false, "kind", "Faults that the watchdog sees now");

  /** Dotted, with no prefix and no unit. */
  public final String id;

  public final boolean inSeconds;
  public final String label;
  public final String help;

  Level(String id, boolean inSeconds, String label, String help) {
    this.id = id;
    this.inSeconds = inSeconds;
    this.label = label;
    this.help = help;
  }
}
