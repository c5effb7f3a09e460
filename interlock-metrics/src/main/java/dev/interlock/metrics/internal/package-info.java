/** The figures that both clients publish. Not API. */
@NullMarked
package dev.interlock.metrics.internal;

import org.jspecify.annotations.NullMarked;
