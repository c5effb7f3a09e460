/** Starts the parts of the agent, and saves what they find. */
@NullMarked
package dev.interlock.agent.internal;

import org.jspecify.annotations.NullMarked;
