package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Site;

/** A lock that is held, and where it was taken. */
public record Hold(Action.Take take, Site site) {}
