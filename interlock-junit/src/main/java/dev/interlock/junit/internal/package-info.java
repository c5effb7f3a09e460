/** The JUnit extension itself. Not an API. */
@NullMarked
package dev.interlock.junit.internal;

import org.jspecify.annotations.NullMarked;
