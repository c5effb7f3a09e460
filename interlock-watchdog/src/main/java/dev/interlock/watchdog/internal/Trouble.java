package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.internal.track.Hang;
import dev.interlock.finding.Finding;

/**
 * A fault that lasts, and how bad it is.
 *
 * @param fatal whether it makes health 503
 */
record Trouble(Hang hang, boolean fatal) {
  Finding finding() {
    return hang.finding();
  }
}
