/** Finds class files in folders and archives. Not API. */
@NullMarked
package dev.interlock.check.internal.input;

import org.jspecify.annotations.NullMarked;
