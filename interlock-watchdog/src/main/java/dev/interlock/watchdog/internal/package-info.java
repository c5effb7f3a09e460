/** The periodic look, and what follows from it. Not API. */
@NullMarked
package dev.interlock.watchdog.internal;

import org.jspecify.annotations.NullMarked;
