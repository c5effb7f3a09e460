/** Keeps the high-water mark and stamped notes in SQLite. It blocks, and has the ordered locks. */
@NullMarked
package dev.interlock.examples.store;

import org.jspecify.annotations.NullMarked;
