/** Dumps and snapshots of another process. */
@NullMarked
package dev.interlock.diagnosis.internal.attach;

import org.jspecify.annotations.NullMarked;
