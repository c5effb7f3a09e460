/** Explains why a JVM hangs, once or continuously. */
@NullMarked
package dev.interlock.diagnosis.internal.track;

import org.jspecify.annotations.NullMarked;
