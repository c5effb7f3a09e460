/** The endpoints of the watchdog and of the control of points. Not API. */
@NullMarked
package dev.interlock.watchdog.internal.http;

import org.jspecify.annotations.NullMarked;
