/** Carries what each method does up to its callers. Not API. */
@NullMarked
package dev.interlock.check.internal.effect;

import org.jspecify.annotations.NullMarked;
