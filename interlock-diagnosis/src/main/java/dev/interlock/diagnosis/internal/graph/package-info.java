/** The wait graph of one snapshot, the faults in it and their wording. */
@NullMarked
package dev.interlock.diagnosis.internal.graph;

import org.jspecify.annotations.NullMarked;
