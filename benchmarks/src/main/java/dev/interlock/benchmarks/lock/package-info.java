/** The locks beside the JDK, Guava and Micrometer. */
@NullMarked
package dev.interlock.benchmarks.lock;

import org.jspecify.annotations.NullMarked;
