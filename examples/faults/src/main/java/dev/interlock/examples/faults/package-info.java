/** The scenarios that pin each fault of the example, shared by its tests and the demo. */
@NullMarked
package dev.interlock.examples.faults;

import org.jspecify.annotations.NullMarked;
