package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Site;

/**
 * A lock that is held.
 *
 * @param site where the holding method took it
 * @param source the call on the lock itself: the same site, or one in an accessor
 */
public record Hold(Action.Take take, Site site, Site source) {}
