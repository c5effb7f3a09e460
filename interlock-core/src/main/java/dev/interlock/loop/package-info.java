/** Event loops, and the way to keep blocking work off them. */
@NullMarked
package dev.interlock.loop;

import org.jspecify.annotations.NullMarked;
