package dev.interlock.diagnosis.report;

import dev.interlock.finding.Location;
import org.jspecify.annotations.Nullable;

/**
 * An edge of the lock-order graph.
 *
 * @param from the lock that was held
 * @param to the lock that was taken under it
 * @param site where {@code to} was taken, if known
 */
public record OrderEdge(String from, String to, @Nullable Location site) {}
