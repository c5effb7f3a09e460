/** What every thread waits for and holds at one moment, whichever source saw it. */
@NullMarked
package dev.interlock.diagnosis.internal.snapshot;

import org.jspecify.annotations.NullMarked;
