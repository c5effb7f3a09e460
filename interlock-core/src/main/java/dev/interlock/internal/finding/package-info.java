/** Stores, logs and words findings. Not an API. */
@NullMarked
package dev.interlock.internal.finding;

import org.jspecify.annotations.NullMarked;
