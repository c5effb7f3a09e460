package dev.interlock.internal.point;

import dev.interlock.finding.Location;
import dev.interlock.internal.Registration;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.Sites;
import dev.interlock.point.Notify;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The state of a gate. An order is two gates: an open one that watches the first point, and opens
 * the other when a task departs.
 */
public final class GateState extends Arming {
  /*
   * Overview. A task joins `releases` and is counted in one step under the monitor, so whoever has
   * seen the count can release it. open() and disarm() set their flag under the same monitor before
   * they broadcast, so a task either sees the flag or is queued in time for the broadcast.
   */
  // Finding a task's line takes a stack walk, which a crowd beyond this is spared.
  private static final int MAX_LOCATED = 100;

  private final Target target;
  private final boolean exclusive;
  private final Notify releases = new Notify();

  private @Nullable GateState earlier;
  private @Nullable GateState later;
  private volatile boolean open;
  private long passes;

  private GateState(Target target, boolean exclusive) {
    super(Registry.YIELD_POINTS, target.site(), Scope.current());
    this.target = target;
    this.exclusive = exclusive;
  }

  /**
   * The tasks that a gate is for.
   *
   * @param optional whether it is all right for none to come
   */
  public record Target(YieldSite site, Filter filter, boolean optional) {
    /** Returns a target at the named point, if that can be armed. */
    public static Target of(String name, Filter filter, boolean optional) {
      Switch.require();
      Registry.YIELD_POINTS.requireWellFormed(name);
      return new Target(Registry.YIELD_POINTS.toArm(name), filter, optional);
    }

    boolean overlaps(Target other) {
      return site == other.site && !filter.differsFrom(other.filter);
    }
  }

  /** Arms a gate. */
  public static GateState gate(Target target) {
    GateState gate = new GateState(target, true);
    gate.attach();
    return gate;
  }

  /** Arms an order, and returns its gate at the second target. */
  public static GateState order(Target first, Target second) {
    if (first.overlaps(second)) {
      throw new IllegalArgumentException(Text.quoted(first.site().name)
          + " cannot pass before itself. Choose different instances, threads, callers or passes.");
    }
    GateState watcher = new GateState(first, false);
    GateState gate = new GateState(second, false);
    watcher.open = true;
    watcher.later = gate;
    gate.earlier = watcher;
    watcher.attach();
    gate.attach();
    return gate;
  }

  private void attach() {
    target.site().add(this);
    start();
  }

  boolean conflictsWith(GateState other) {
    return exclusive
        && other.exclusive
        && (owner == null || other.owner == null || owner == other.owner)
        && target.overlaps(other.target);
  }

  /** Returns whether the task on this thread is one to count towards the chosen pass. */
  boolean concerns(@Nullable Object instance, @Nullable Scope scope) {
    return target.filter().matches(instance) && (target.filter().identifies() || isFor(scope));
  }

  /** Takes a task that this gate {@link #concerns} and, if it is caught, tells its passage so. */
  void arrive(Passage passage, boolean atCaller) {
    Location location = atCaller && !open && parked() < MAX_LOCATED ? Sites.find() : null;
    synchronized (this) {
      if (isDisarmed() || !target.filter().matchesPass(++passes)) {
        return;
      }
      if (later != null) {
        passage.opensOnDeparture(later);
      }
      if (!open) {
        CompletableFuture<?> release = releases.notified();
        passage.waitsFor(release);
        listUntil(release, location);
      }
      increment();
    }
    announceCount();
  }

  private void listUntil(CompletableFuture<?> release, @Nullable Location location) {
    Registration listed = waitHere(location);
    try {
      Waits.whenEnded(release, listed::close);
    } catch (VirtualMachineError noRoom) {
      listed.close();
      throw noRoom;
    }
  }

  /** Waits for the nth arrival, or throws {@link AssertionError}. */
  public void awaitArrival(long nth, Duration timeout) throws InterruptedException {
    awaitCount(nth, timeout, "arrival");
  }

  /** Returns how many tasks have been caught. */
  public long arrivals() {
    return count();
  }

  /** Returns how many tasks wait now. */
  public int parked() {
    return releases.waiters();
  }

  /** Returns what they wait on. */
  public Notify releases() {
    return releases;
  }

  /** Lets every task go from now on. */
  public void open() {
    synchronized (this) {
      open = true;
    }
    releases.notifyWaiters();
  }

  /** Disarms, and throws {@link AssertionError} if this proves that the gate tested nothing. */
  public void close() {
    String failure = finish();
    if (failure != null) {
      throw new AssertionError(failure);
    }
  }

  @Override
  @Nullable
  String finish() {
    // A watcher is finished by its gate.
    if (later != null || !disarm()) {
      return null;
    }
    String failure = earlier == null ? null : earlier.unreached();
    return failure != null ? failure : unreached();
  }

  private @Nullable String unreached() {
    return count() > 0 || (target.optional() && hasKnownName())
        ? null
        : "The " + this + " was never reached. " + whyUnreached();
  }

  @Override
  void detach() {
    if (earlier != null) {
      earlier.disarm();
    }
    target.site().remove(this);
    releases.notifyWaiters();
  }

  @Override
  synchronized String whyPassedOver() {
    return passes > 0
        ? "The point was passed only " + (passes == 1 ? "once." : passes + " times.")
        : "The point was passed, but only by tasks that the gate is not for.";
  }

  @Override
  public String toString() {
    String conditions = target.filter().toString();
    return (later == null ? "gate " : "point ")
        + Text.quoted(target.site().name)
        + (conditions.isEmpty() ? "" : " (only " + conditions + ")")
        + (earlier == null ? "" : " (until " + earlier + " is passed)");
  }
}
