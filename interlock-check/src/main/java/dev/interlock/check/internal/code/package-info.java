/** Reduces one class, by itself, to the steps that the rules need. Not API. */
@NullMarked
package dev.interlock.check.internal.code;

import org.jspecify.annotations.NullMarked;
