package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Site;
import java.util.List;

/**
 * A lock that is held.
 *
 * @param site where the holding method took it
 * @param accessors the calls from there to the lock itself, if an accessor returned the guard
 */
public record Hold(Action.Take take, Site site, List<Site> accessors) {}
