/** Tells the wait graph what only the hooks know. */
@NullMarked
package dev.interlock.agent.internal.explain;

import org.jspecify.annotations.NullMarked;
