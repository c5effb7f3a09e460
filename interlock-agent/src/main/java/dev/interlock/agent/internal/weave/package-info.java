/** Puts calls to the bridge into classes as they load. */
@NullMarked
package dev.interlock.agent.internal.weave;

import org.jspecify.annotations.NullMarked;
