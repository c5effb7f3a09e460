package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The record of one run. */
public final class Trace {
  /** Only so many events are kept. In a detailed run, each costs a stack walk. */
  private static final int KEPT_EVENTS = 1000;

  private static final long MIX = 0x9e3779b97f4a7c15L;

  private final boolean detailed;
  private final List<Step> steps = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();
  private final List<Pass> passes = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private long signature;
  private volatile @Nullable Failure failure;

  int chosenSteps;
  boolean cut;
  boolean skipped;
  boolean inShard = true;

  @Nullable
  String scenarioMethod;

  Trace(boolean detailed) {
    this.detailed = detailed;
  }

  /** Returns the steps so far. */
  public List<Step> steps() {
    return steps;
  }

  /** Returns the steps that the chooser picked; in a very long run, the rest just took turns. */
  public List<Step> chosenSteps() {
    return steps.subList(0, chosenSteps);
  }

  /** Returns the faults that were injected. */
  public List<Fault> faults() {
    return faults;
  }

  /** Returns the arrivals at yield points, in order. */
  public List<Pass> passes() {
    return passes;
  }

  /** Returns the first things that the scenario did. */
  public List<Event> events() {
    return events;
  }

  /** Returns a hash of all that the scenario has done so far. */
  public long signature() {
    return signature;
  }

  /** Returns why the run failed, if it did. */
  public @Nullable Failure failure() {
    return failure;
  }

  /** Returns whether the run was so long that some of its choices were not offered. */
  public boolean wasCut() {
    return cut;
  }

  /** Returns whether the run was given up because a thread needed a JDK lock of a stopped one. */
  public boolean wasSkipped() {
    return skipped;
  }

  /** Returns whether this shard counts the run; a run with too few choices reaches several. */
  public boolean isInShard() {
    return inShard;
  }

  /** Returns the name of the method that set up a detailed run, unless a lambda did. */
  public @Nullable String scenarioMethod() {
    return scenarioMethod;
  }

  /** Returns the number of steps after which the run keeps to the defaults. */
  public int deviatingSteps() {
    int count = chosenSteps;
    while (count > 0 && !steps.get(count - 1).deviates) {
      count--;
    }
    return count;
  }

  /** Returns the number of steps that pre-empt other work. */
  public int preemptions() {
    int count = 0;
    for (Step step : steps) {
      count += step.preempts ? 1 : 0;
    }
    return count;
  }

  /** Fails the run, unless it has failed already. */
  public void fail(Failure reason) {
    if (failure == null) {
      failure = reason;
    }
  }

  /** Replaces whatever failure the run has with its underlying cause. */
  public void overrule(Failure reason) {
    failure = reason;
  }

  boolean wantsDetail() {
    return detailed && events.size() < KEPT_EVENTS;
  }

  /** Notes something that the scenario did, and returns where, if that is recorded. */
  @Nullable
  Location event(String verb, String name, int detail) {
    mix(name.hashCode() + 31L * detail);
    if (events.size() == KEPT_EVENTS) {
      return null;
    }
    Location site = detailed ? UserCode.here() : null;
    events.add(new Event(verb, name, detail, site));
    return site;
  }

  void mix(long value) {
    signature = Long.rotateLeft(signature ^ value, 23) * MIX + 1;
  }
}
