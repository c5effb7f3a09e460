/** The rules. Not API. */
@NullMarked
package dev.interlock.check.internal.rule;

import org.jspecify.annotations.NullMarked;
