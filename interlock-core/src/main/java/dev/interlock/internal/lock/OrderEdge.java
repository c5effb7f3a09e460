package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import org.jspecify.annotations.Nullable;

/**
 * Says that {@code wanted} has been waited for while {@code held} was held.
 *
 * @param site where that first happened
 * @param closesCycle whether that was reported as closing a cycle
 */
public record OrderEdge(
    String held, String wanted, @Nullable Location site, boolean closesCycle) {}
