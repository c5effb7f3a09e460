package dev.interlock.point;

import dev.interlock.internal.point.Action;
import dev.interlock.internal.point.FailSite;
import dev.interlock.internal.point.Switch;
import dev.interlock.internal.point.Trigger;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A named place where a test can inject a result, an exception or a delay, in the action language
 * of fail-rs and gofail.
 *
 * <pre>{@code
 * static final Failpoint FLUSH = Failpoint.of("journal::append::before_flush");
 *
 * void append(Entry entry) throws IOException {
 *   FLUSH.hitOrThrow(IOException::new);
 *   flush();
 * }
 *
 * try (Failpoint.Armed armed = FLUSH.configure("2*return(disk full)")) { ... }
 * }</pre>
 *
 * <p>Failpoints are on when {@linkplain YieldPoint yield points} are. Unlike those, they run their
 * action on the calling thread and may be hit under a lock. The variables {@code GOFAIL_FAILPOINTS}
 * and {@code FAILPOINTS} configure them at first use.
 */
public final class Failpoint {
  private final String name;
  private final @Nullable FailSite site;

  private Failpoint(String name, @Nullable FailSite site) {
    this.name = name;
    this.site = site;
  }

  /**
   * Declares a site, named as for {@link YieldPoint#of}. A yield point may share the name.
   *
   * @throws IllegalArgumentException if points are on and the name is malformed, or this is the
   *     first use of failpoints and the environment's list is bad
   */
  public static Failpoint of(String name) {
    return new Failpoint(name, Switch.ON ? FailSite.declare(name) : null);
  }

  /**
   * Gives the named failpoint a chain of actions, such as {@code 2*return(full)->50%sleep(10)}, in
   * place of any earlier one. Under {@code @InterlockTest} it belongs to the test.
   *
   * @throws IllegalArgumentException if the name or the chain is bad; nothing changes then
   * @throws IllegalStateException if points are off
   */
  public static Armed configure(String name, String actions) {
    Switch.require();
    return new Armed(FailSite.configure(name, actions));
  }

  /** Configures this failpoint, as {@link #configure(String, String)} does. */
  public Armed configure(String actions) {
    return configure(name, actions);
  }

  /** Removes the chain of the named failpoint, and returns whether it had one. */
  public static boolean remove(String name) {
    return Switch.ON && FailSite.remove(name);
  }

  /** Returns the site's name. */
  public String name() {
    return name;
  }

  /**
   * Evaluates the failpoint at a site that cannot return early.
   *
   * @throws FailpointException on {@code panic}
   * @throws IllegalStateException on {@code return}
   */
  public void hit() {
    if (Switch.ON && site != null) {
      site.hit(false);
    }
  }

  /**
   * Evaluates the failpoint at a site that can return a value.
   *
   * @param value converts the text of {@code return(text)}, or null for a bare {@code return}
   * @return the value to return early with; empty to carry on, as when {@code value} gives null
   * @throws FailpointException on {@code panic}
   */
  public <T> Optional<T> hit(Function<? super @Nullable String, ? extends @Nullable T> value) {
    Action returned = Switch.ON && site != null ? site.hit(true) : null;
    return returned == null ? Optional.empty() : Optional.ofNullable(value.apply(returned.text()));
  }

  /**
   * Evaluates the failpoint at a site where {@code return} stands for an exception.
   *
   * @param failure makes it from the text of {@code return(text)}, or null for a bare
   *     {@code return}
   * @throws X on {@code return}
   * @throws FailpointException on {@code panic}
   */
  public <X extends Throwable> void hitOrThrow(Function<@Nullable String, X> failure) throws X {
    Action returned = Switch.ON && site != null ? site.hit(true) : null;
    if (returned != null) {
      throw failure.apply(returned.text());
    }
  }

  @Override
  public String toString() {
    return name;
  }

  /** One configuration of a failpoint. */
  public static final class Armed implements AutoCloseable {
    private final Trigger trigger;

    private Armed(Trigger trigger) {
      this.trigger = trigger;
    }

    /** Returns the number of evaluations in which a term fired, {@code off} included. */
    public long hitCount() {
      return trigger.hitCount();
    }

    /**
     * Waits until a term has fired {@code nth} times, as for a thread to reach a {@code pause}.
     *
     * @throws AssertionError on time-out, with the likely reason
     */
    public void awaitHit(long nth, Duration timeout) throws InterruptedException {
      trigger.awaitHit(nth, timeout);
    }

    /** Removes this configuration and ends its pauses. It leaves a later one alone. */
    @Override
    public void close() {
      trigger.close();
    }

    @Override
    public String toString() {
      return trigger.toString();
    }
  }
}
