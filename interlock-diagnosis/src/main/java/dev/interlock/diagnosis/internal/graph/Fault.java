package dev.interlock.diagnosis.internal.graph;

import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import java.util.List;
import java.util.function.Supplier;

/**
 * What one snapshot suggests. It becomes a finding only if it lasts as long as its kind demands.
 *
 * @param subject the same for as long as one hang lasts, even as its kind gets worse
 * @param kind what it will be reported as
 * @param allStill it lasts only while none of these threads moves
 * @param anyStill it lasts only while one of these has not moved, unless there are none
 * @param finding words it
 */
public record Fault(
    String subject,
    Kind kind,
    List<ThreadState> allStill,
    List<ThreadState> anyStill,
    Supplier<Finding> finding) {}
