/** Snapshots of the JVM that this code runs in. */
@NullMarked
package dev.interlock.diagnosis.internal.live;

import org.jspecify.annotations.NullMarked;
