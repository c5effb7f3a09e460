/** Holds threads at the sites of a predicted cycle until it closes. */
@NullMarked
package dev.interlock.agent.internal.confirm;

import org.jspecify.annotations.NullMarked;
