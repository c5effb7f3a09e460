/** Snapshots from thread dumps. */
@NullMarked
package dev.interlock.diagnosis.internal.dump;

import org.jspecify.annotations.NullMarked;
