/** Runs a scenario once, one step at a time, in the order that a chooser picks. */
@NullMarked
package dev.interlock.explore.internal.run;

import org.jspecify.annotations.NullMarked;
