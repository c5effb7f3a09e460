package dev.interlock.explore.internal.run;

import dev.interlock.internal.point.Action;
import java.util.Map;

/**
 * What holds for every run of an exploration.
 *
 * @param maxSteps the steps after which a run has failed to go quiet
 * @param stepNanos the real time that one step may take
 * @param lagNanos how far virtual time may move while tasks are waiting to run
 * @param maxFaults how many faults one run may get
 * @param failpoints the action for each failpoint that may fail; if empty, any may
 * @param outsideThreads whether the scenario may hand work to threads that are not the run's
 */
public record Rules(
    int maxSteps,
    long stepNanos,
    long lagNanos,
    int maxFaults,
    Map<String, Action> failpoints,
    boolean outsideThreads) {}
