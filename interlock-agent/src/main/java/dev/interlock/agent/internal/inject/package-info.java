/** Puts yield points and failpoints into code that has none. */
@NullMarked
package dev.interlock.agent.internal.inject;

import org.jspecify.annotations.NullMarked;
