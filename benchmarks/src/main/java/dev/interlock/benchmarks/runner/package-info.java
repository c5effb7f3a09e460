/** The command {@code benchmarks/run}: it chooses rows, measures them and writes the page. */
@NullMarked
package dev.interlock.benchmarks.runner;

import org.jspecify.annotations.NullMarked;
