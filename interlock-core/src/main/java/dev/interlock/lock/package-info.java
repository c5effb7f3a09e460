/** Locks that own their data, know their order and measure themselves. */
@NullMarked
package dev.interlock.lock;

import org.jspecify.annotations.NullMarked;
