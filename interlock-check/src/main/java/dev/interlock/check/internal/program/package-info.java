/** What classes know of each other: calls, stores and the identity of locks. Not API. */
@NullMarked
package dev.interlock.check.internal.program;

import org.jspecify.annotations.NullMarked;
