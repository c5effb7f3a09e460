/** What the extension adds to a test, beside plain JUnit. */
@NullMarked
package dev.interlock.benchmarks.junit;

import org.jspecify.annotations.NullMarked;
