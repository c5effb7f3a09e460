package dev.interlock.point;

import dev.interlock.internal.point.Filter;
import dev.interlock.internal.point.GateState;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parks the tasks that reach a {@link YieldPoint} until a test lets them go.
 *
 * <pre>{@code
 * try (Gate gate = APPENDED.arm()) {
 *   CompletionStage<Void> write = host.submit(entry);
 *   gate.awaitArrival(Duration.ofSeconds(5));
 *   host.applyAll(); // The other side of the race.
 *   gate.releaseOne();
 *   write.toCompletableFuture().get(5, SECONDS);
 * }
 * }</pre>
 *
 * <p>Under {@code @InterlockTest} a gate belongs to its test. Otherwise it is process-wide.
 *
 * <p>Memory consistency: what a task does before it arrives happens-before the return of
 * {@link #awaitArrival}; what precedes a release happens-before the task resumes.
 */
public final class Gate implements AutoCloseable {
  private final GateState state;

  private Gate(GateState state) {
    this.state = state;
  }

  /**
   * Arms a gate that catches every task at the named point, whose class need not be loaded yet.
   *
   * @throws IllegalArgumentException if the name is malformed, or missing from a catalog of sites
   *     on the class path
   * @throws IllegalStateException if points are off, or the point is armed already
   */
  public static Gate arm(String name) {
    return at(name).arm();
  }

  /** Begins a gate that catches only some tasks at the named point. */
  public static Builder at(String name) {
    return new Builder(Objects.requireNonNull(name, "name"));
  }

  /**
   * Waits until the first task has arrived. It returns at once if one ever has.
   *
   * @throws AssertionError on time-out, with the likely reason
   */
  public void awaitArrival(Duration timeout) throws InterruptedException {
    awaitArrival(1, timeout);
  }

  /**
   * Waits until the {@code nth} task has arrived, counting from one since the gate was armed.
   *
   * @throws AssertionError on time-out, with the likely reason
   */
  public void awaitArrival(long nth, Duration timeout) throws InterruptedException {
    state.awaitArrival(nth, timeout);
  }

  /** Returns how many tasks have arrived, whether or not they had to wait. */
  public long arrivals() {
    return state.arrivals();
  }

  /** Returns how many tasks are parked now. */
  public int parked() {
    return state.parked();
  }

  /** Lets the longest-parked task go or, if none is parked, stores one permit for the next. */
  public void releaseOne() {
    notifier().notifyOne();
  }

  /** Lets the tasks that are parked now go. It stores nothing, so later ones park. */
  public void releaseAll() {
    notifier().notifyWaiters();
  }

  /** Lets every task go, now and from now on. Arrivals are still counted. */
  public void open() {
    state.open();
  }

  /** Returns what the parked tasks wait on. */
  public Notify notifier() {
    return state.releases();
  }

  /**
   * Disarms the gate and lets every task go. Closing again does nothing.
   *
   * @throws AssertionError if no task ever arrived, unless the gate is {@linkplain Builder#optional
   *     optional}
   */
  @Override
  public void close() {
    state.close();
  }

  @Override
  public String toString() {
    return state.toString();
  }

  /**
   * Chooses which tasks a gate catches; the others pass untouched and uncounted. One point can have
   * several gates at once if they choose different instances, threads, callers or passes.
   */
  public static final class Builder {
    private final String name;
    private @Nullable Object instance;
    private @Nullable Thread thread;
    private Filter.@Nullable Caller caller;
    private long pass;
    private boolean optional;

    private Builder(String name) {
      this.name = name;
    }

    /**
     * Catches only tasks that reach the point {@linkplain YieldPoint#forInstance for} this object.
     */
    public Builder onlyInstance(Object instance) {
      this.instance = Objects.requireNonNull(instance, "instance");
      return this;
    }

    /** Catches only tasks that arrive on this thread. */
    public Builder onlyThread(Thread thread) {
      this.thread = Objects.requireNonNull(thread, "thread");
      return this;
    }

    /**
     * Catches only tasks that arrive with this method, or a lambda written in it, on the stack.
     *
     * @throws IllegalArgumentException if the class declares no such method
     */
    public Builder onlyCaller(Class<?> type, String method) {
      this.caller = Filter.Caller.of(type, method);
      return this;
    }

    /**
     * Catches only the {@code nth} of the tasks that meet the other conditions, counting from one.
     */
    public Builder onlyPass(long nth) {
      if (nth < 1) {
        throw new IllegalArgumentException("Passes are counted from 1, not " + nth);
      }
      this.pass = nth;
      return this;
    }

    /** Lets the gate close unreached, provided that some site has its name. */
    public Builder optional() {
      this.optional = true;
      return this;
    }

    /** Arms the gate, and throws as {@link Gate#arm(String)} does. */
    public Gate arm() {
      return new Gate(GateState.gate(target()));
    }

    /**
     * Holds the tasks that {@code later} chooses until one that this builder chooses has passed. So
     * what precedes the first point happens-before what follows the later one. Orders add to each
     * other, and to gates.
     *
     * @return the gate at the later point; closing it fails unless both points were reached
     */
    public Gate passesBefore(Builder later) {
      return new Gate(GateState.order(target(), later.target()));
    }

    private GateState.Target target() {
      return GateState.Target.of(name, new Filter(instance, thread, caller, pass), optional);
    }
  }
}
