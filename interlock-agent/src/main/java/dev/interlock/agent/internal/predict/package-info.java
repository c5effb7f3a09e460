/** Finds the lock cycles that another schedule could close. */
@NullMarked
package dev.interlock.agent.internal.predict;

import org.jspecify.annotations.NullMarked;
