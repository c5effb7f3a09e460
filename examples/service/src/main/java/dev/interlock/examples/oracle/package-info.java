/** Issues timestamps that never repeat. It is asynchronous, and has the four yield points. */
@NullMarked
package dev.interlock.examples.oracle;

import org.jspecify.annotations.NullMarked;
