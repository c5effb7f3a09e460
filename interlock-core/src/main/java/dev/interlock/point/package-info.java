/** Yield points, failpoints and the gates that let a test pin a race. */
@NullMarked
package dev.interlock.point;

import org.jspecify.annotations.NullMarked;
