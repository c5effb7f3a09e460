package dev.interlock.internal.point;

import dev.interlock.internal.Registration;
import dev.interlock.internal.Scheduler;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.Sites;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One configuration of a failpoint. */
public final class Trigger extends Arming {
  private final FailSite site;
  private final Chain chain;
  private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

  Trigger(FailSite site, Chain chain, @Nullable Scope owner) {
    super(Registry.FAILPOINTS, site, owner);
    this.site = site;
    this.chain = chain;
  }

  /** Evaluates the chain and counts the hit, as one step. */
  @Nullable
  Action choose() {
    Action action;
    synchronized (this) {
      action = chain.choose(ThreadLocalRandom.current());
      if (action == null) {
        return null;
      }
      increment();
    }
    announceCount();
    return action;
  }

  /** Waits until this configuration is replaced or removed. */
  void pause() {
    try (Registration listed = waitHere(Sites.find())) {
      Waits.atSite(ended, Scheduler.FOREVER, () -> "the end of the pause at " + this);
    }
  }

  /** Returns the number of evaluations in which a term fired. */
  public long hitCount() {
    return count();
  }

  /** Waits for the nth of those, or throws {@link AssertionError}. */
  public void awaitHit(long nth, Duration timeout) throws InterruptedException {
    awaitCount(nth, timeout, "hit");
  }

  /** Disarms. A mistyped name fails the owner's test; where there is no owner, it is logged. */
  public void close() {
    if (disarm() && owner == null) {
      FailSite.warnIfUnknown(site.name);
    }
  }

  String actions() {
    return chain.toString();
  }

  @Override
  void detach() {
    site.triggers().remove(this);
    ended.complete(null);
  }

  @Override
  @Nullable
  String finish() {
    disarm();
    return hasKnownName() ? null : "The " + this + " could never fire. " + whyUnreached();
  }

  @Override
  String whyPassedOver() {
    return "The site was reached, but no term fired.";
  }

  @Override
  public String toString() {
    return "failpoint " + Text.quoted(site.name) + " = " + Text.excerpt(actions());
  }
}
