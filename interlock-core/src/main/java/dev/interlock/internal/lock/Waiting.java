package dev.interlock.internal.lock;

import dev.interlock.finding.Location;

/** A thread's wait for a lock, as others may see it. */
final class Waiting {
  final RawLock lock;
  final boolean shared;
  final Patience patience;
  final Location site;
  final long since;

  /**
   * Whether this is a writer that has stopped new readers, and waits for the present ones to leave.
   */
  volatile boolean draining;

  Waiting(RawLock lock, boolean shared, Patience patience, Location site, long since) {
    this.lock = lock;
    this.shared = shared;
    this.patience = patience;
    this.site = site;
    this.since = since;
  }
}
