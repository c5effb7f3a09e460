/** The locking rules, the table of sites and the stripping of points, on bytecode. */
@NullMarked
package dev.interlock.check;

import org.jspecify.annotations.NullMarked;
