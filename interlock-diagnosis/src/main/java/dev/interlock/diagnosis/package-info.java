/** Explains why a JVM hangs, once or continuously. */
@NullMarked
package dev.interlock.diagnosis;

import org.jspecify.annotations.NullMarked;
