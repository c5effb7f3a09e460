/** What the tests of several modules share. It is not published. */
@NullMarked
package dev.interlock.testing;

import org.jspecify.annotations.NullMarked;
