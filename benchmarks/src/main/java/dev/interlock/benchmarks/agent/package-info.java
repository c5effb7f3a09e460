/** What the agent costs. */
@NullMarked
package dev.interlock.benchmarks.agent;

import org.jspecify.annotations.NullMarked;
