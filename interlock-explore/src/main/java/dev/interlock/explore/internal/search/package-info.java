/** The choosers: searches, replays and the shrinker. */
@NullMarked
package dev.interlock.explore.internal.search;

import org.jspecify.annotations.NullMarked;
