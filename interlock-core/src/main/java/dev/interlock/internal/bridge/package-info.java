/** The link between this copy of the library and the agent, if the JVM has one. */
@NullMarked
package dev.interlock.internal.bridge;

import org.jspecify.annotations.NullMarked;
