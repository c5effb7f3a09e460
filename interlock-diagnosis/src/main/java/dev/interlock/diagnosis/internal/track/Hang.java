package dev.interlock.diagnosis.internal.track;

import dev.interlock.finding.Finding;
import java.time.Duration;

/**
 * A fault that a {@link Tracker} follows; it may also be a long hold or a blocked loop.
 *
 * @param id stays the same until it clears, even as a long hold turns into a stall
 * @param finding the fault as last seen
 * @param age how long it has been seen for, without the time in which the process was paused
 */
public record Hang(String id, Finding finding, Duration age) {}
