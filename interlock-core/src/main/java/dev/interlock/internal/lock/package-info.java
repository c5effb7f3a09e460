/** How the locks work. Not an API. */
@NullMarked
package dev.interlock.internal.lock;

import org.jspecify.annotations.NullMarked;
