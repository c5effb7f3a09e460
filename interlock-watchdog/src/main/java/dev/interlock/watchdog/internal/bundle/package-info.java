/** Evidence on disk. Not API. */
@NullMarked
package dev.interlock.watchdog.internal.bundle;

import org.jspecify.annotations.NullMarked;
