/** What the agent costs. Run from the root of the checkout, after {@code ./interlock --version}. */
@NullMarked
package dev.interlock.benchmarks.agent;

import org.jspecify.annotations.NullMarked;
