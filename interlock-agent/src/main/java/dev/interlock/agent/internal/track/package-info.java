/** What runs on the threads of the host: held locks, their order, and happens-before. */
@NullMarked
package dev.interlock.agent.internal.track;

import org.jspecify.annotations.NullMarked;
