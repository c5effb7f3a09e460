package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;

/**
 * One thread dump.
 *
 * @param snapshot what it says
 * @param atomic whether all its threads were stopped together, as {@code Thread.dump_to_file}'s are
 *     not
 * @param cutShort whether it is known to lack its end
 * @param namesLocks whether its format has locks at all
 * @param claimsDeadlock whether the JVM itself reported one
 */
record Dump(
    Snapshot snapshot,
    boolean atomic,
    boolean cutShort,
    boolean namesLocks,
    boolean claimsDeadlock) {}
