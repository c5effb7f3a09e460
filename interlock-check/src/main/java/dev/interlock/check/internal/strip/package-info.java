/** Removes points from a class. Not API. */
@NullMarked
package dev.interlock.check.internal.strip;

import org.jspecify.annotations.NullMarked;
