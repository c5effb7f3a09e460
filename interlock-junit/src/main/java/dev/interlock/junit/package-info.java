/** Points, strict locks and a deadline for JUnit tests. */
@NullMarked
package dev.interlock.junit;

import org.jspecify.annotations.NullMarked;
