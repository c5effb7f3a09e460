package dev.interlock.point;

import dev.interlock.internal.point.Passed;
import dev.interlock.internal.point.Registry;
import dev.interlock.internal.point.Switch;
import dev.interlock.internal.point.YieldSite;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A named place where a test can park a task, and release it from outside.
 *
 * <pre>{@code
 * static final YieldPoint APPENDED = YieldPoint.of("host::submit::after_append_before_await");
 *
 * CompletionStage<Void> submit(Entry entry) {
 *   log.append(entry);
 *   return APPENDED.pass(loop).thenCompose(unused -> whenApplied(entry));
 * }
 * }</pre>
 *
 * <p>Points are off, and then cost nothing, unless the JVM has {@code -Dinterlock.points=true} or
 * is running JUnit with {@code interlock-junit}. While they are on, reaching one with an Interlock
 * lock held is an {@link IllegalStateException}, armed or not: a site under a lock takes a
 * {@link Failpoint}.
 *
 * <p>A task that no {@link Gate} catches carries on at once, on the thread that it is on.
 */
public final class YieldPoint {
  private final String name;
  private final @Nullable YieldSite site;
  private final @Nullable Object instance;

  private YieldPoint(String name, @Nullable YieldSite site, @Nullable Object instance) {
    this.name = name;
    this.site = site;
    this.instance = instance;
  }

  /**
   * Declares a site. Points of one name are one site.
   *
   * @param name {@code module::site::when}, where {@code when} is {@code between_iterations},
   *     {@code before_X}, {@code after_X} or {@code after_X_before_Y}
   * @throws IllegalArgumentException if points are on and the name is malformed
   */
  public static YieldPoint of(String name) {
    return new YieldPoint(name, Switch.ON ? Registry.YIELD_POINTS.declare(name) : null, null);
  }

  /** Returns the site's name. */
  public String name() {
    return name;
  }

  /**
   * Returns this point as reached on behalf of one object, such as a node of a cluster, which
   * {@link Gate.Builder#onlyInstance} can then single out. When points are off, returns this point
   * itself.
   */
  public YieldPoint forInstance(Object instance) {
    return Switch.ON ? new YieldPoint(name, site, Objects.requireNonNull(instance)) : this;
  }

  /**
   * Reaches the point in a chain of stages. The task has arrived by the time this returns.
   *
   * @param executor where a parked task resumes
   * @return a stage that is already complete unless a gate catches the task. Cancelling it leaves
   *     the gate; it fails if the executor rejects the task.
   */
  public CompletionStage<@Nullable Void> pass(Executor executor) {
    return Switch.ON && site != null && site.enter(executor)
        ? site.pass(instance, executor)
        : Passed.STAGE;
  }

  /**
   * Reaches the point in code written with callbacks.
   *
   * @param executor where a parked task resumes
   * @param continuation the rest of the task, which runs before this returns unless a gate catches
   *     it
   */
  public void pass(Executor executor, Runnable continuation) {
    if (!(Switch.ON
        && site != null
        && site.enter(executor)
        && site.defer(instance, executor, continuation))) {
      continuation.run();
    }
  }

  /**
   * Reaches the point once {@code stage} has succeeded. A failure goes straight through.
   *
   * @param executor where a parked task resumes
   * @return a stage with the same outcome; when points are off, {@code stage} itself
   */
  public <T extends @Nullable Object> CompletionStage<T> after(
      CompletionStage<T> stage, Executor executor) {
    return Switch.ON && site != null && site.enterAfter(stage, executor)
        ? site.follow(instance, stage, executor)
        : stage;
  }

  /**
   * Reaches the point on a virtual or dedicated thread, which a gate blocks. An interrupt that
   * comes while it is parked ends the wait. The interrupt status is always kept.
   *
   * @throws IllegalStateException if points are on and this thread runs an event loop
   */
  public void block() {
    if (Switch.ON && site != null && site.enterToBlock()) {
      site.block(instance);
    }
  }

  /**
   * Arms a gate that catches every task.
   *
   * @throws IllegalStateException if points are off, or the point is armed already
   */
  public Gate arm() {
    return gate().arm();
  }

  /** Begins a gate that catches only some tasks. */
  public Gate.Builder gate() {
    Gate.Builder builder = Gate.at(name);
    return instance == null ? builder : builder.onlyInstance(instance);
  }

  /**
   * Holds every task at {@code later} until one has passed this point.
   *
   * @see Gate.Builder#passesBefore
   */
  public Gate passesBefore(YieldPoint later) {
    return gate().passesBefore(later.gate());
  }

  @Override
  public String toString() {
    return name;
  }
}
