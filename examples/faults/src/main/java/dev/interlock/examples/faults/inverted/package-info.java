/** Wrong on purpose: each class overrides one method of the service to take a fix out. */
@NullMarked
package dev.interlock.examples.faults.inverted;

import org.jspecify.annotations.NullMarked;
