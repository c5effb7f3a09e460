package dev.interlock.explore.internal.run;

/**
 * One chance to inject a fault.
 *
 * @param hit counts from one among the run's hits of this failpoint
 */
public record Fault(String failpoint, int hit) {}
