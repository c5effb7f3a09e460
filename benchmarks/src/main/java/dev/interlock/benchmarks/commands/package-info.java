/** The commands as whole processes, and the report. The checker has its own package. */
@NullMarked
package dev.interlock.benchmarks.commands;

import org.jspecify.annotations.NullMarked;
