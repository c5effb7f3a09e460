/** What source code can tell the bytecode checker. */
@NullMarked
package dev.interlock.annotation;

import org.jspecify.annotations.NullMarked;
