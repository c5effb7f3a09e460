/** What the parts of Interlock share. Not an API. */
@NullMarked
package dev.interlock.internal;

import org.jspecify.annotations.NullMarked;
