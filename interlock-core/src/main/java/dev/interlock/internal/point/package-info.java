/** What points do when they are on. While they are off, only the switch is loaded. Not an API. */
@NullMarked
package dev.interlock.internal.point;

import org.jspecify.annotations.NullMarked;
