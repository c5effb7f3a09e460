package dev.interlock.benchmarks.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.interlock.point.Notify;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The races of {@link Notify}. */
public final class NotifyStress {
  private NotifyStress() {}

  /** A notification meets a new waiter. */
  @JCStressTest
  @State
  @Outcome(id = "true, false", expect = ACCEPTABLE, desc = "Woken, and no permit is left")
  @Outcome(expect = FORBIDDEN, desc = "The notification was lost or doubled")
  public static class NotifyAgainstWait {
    private final Notify notify = new Notify();
    private CompletableFuture<?> waiter = new CompletableFuture<>();

    @Actor
    public void await() {
      waiter = notify.notified();
    }

    @Actor
    public void wake() {
      notify.notifyOne();
    }

    @Arbiter
    public void judge(ZZ_Result result) {
      result.r1 = waiter.isDone();
      result.r2 = notify.notified().isDone();
    }
  }

  /** A notification meets the cancellation of the waiter that it chose. */
  @JCStressTest
  @State
  @Outcome(id = "false, false", expect = ACCEPTABLE, desc = "Delivered")
  @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Cancelled, and kept as the permit")
  @Outcome(expect = FORBIDDEN, desc = "Both or neither")
  public static class NotifyAgainstCancel {
    private final Notify notify = new Notify();
    private final CompletableFuture<?> waiter = notify.notified();

    @Actor
    public void cancel(ZZ_Result result) {
      result.r1 = waiter.cancel(false);
    }

    @Actor
    public void wake() {
      notify.notifyOne();
    }

    @Arbiter
    public void judge(ZZ_Result result) {
      result.r2 = notify.notified().isDone();
    }
  }

  /** Register, test, wait, against set and broadcast, on a plain field. */
  @JCStressTest
  @State
  @Outcome(id = "false, false", expect = FORBIDDEN, desc = "Saw no change, and was not woken")
  @Outcome(expect = ACCEPTABLE, desc = "Saw the change, or was woken")
  public static class BroadcastAgainstCheck {
    private final Notify notify = new Notify();
    private CompletableFuture<?> waiter = new CompletableFuture<>();
    private boolean ready;

    @Actor
    public void await(ZZ_Result result) {
      waiter = notify.notified();
      result.r1 = ready;
    }

    @Actor
    public void wake() {
      ready = true;
      notify.notifyWaiters();
    }

    @Arbiter
    public void judge(ZZ_Result result) {
      result.r2 = waiter.isDone();
    }
  }

  /** A notification that finds the permit stored still publishes what preceded it. */
  @JCStressTest
  @State
  @Outcome(id = "false, false", expect = FORBIDDEN, desc = "Took the permit but missed the write")
  @Outcome(expect = ACCEPTABLE, desc = "Saw the write, or left a permit")
  public static class StoredPermitPublishes {
    private final Notify notify = new Notify();
    private boolean written;

    public StoredPermitPublishes() {
      notify.notifyOne();
    }

    @Actor
    public void await(ZZ_Result result) {
      result.r1 = notify.notified().isDone() && written;
    }

    @Actor
    public void wake() {
      written = true;
      notify.notifyOne();
    }

    @Arbiter
    public void judge(ZZ_Result result) {
      result.r2 = notify.notified().isDone();
    }
  }
}
