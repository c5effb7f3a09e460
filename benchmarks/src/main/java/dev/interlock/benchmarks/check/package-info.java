/** The checker: {@code check} and {@code sites}, beside SpotBugs, and the plugin in a build. */
@NullMarked
package dev.interlock.benchmarks.check;

import org.jspecify.annotations.NullMarked;
