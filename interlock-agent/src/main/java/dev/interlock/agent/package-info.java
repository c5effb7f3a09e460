/** The entry point of the agent, and all of it that the class path of the host can see. */
@NullMarked
package dev.interlock.agent;

import org.jspecify.annotations.NullMarked;
