package dev.interlock.benchmarks.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZI_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The races of a {@link Gate}. */
public final class GateStress {
  // Thousands of trials are alive at once, so they are spread over many sites.
  private static final int SITES = 16_384;
  private static final AtomicInteger TRIALS = new AtomicInteger();

  static {
    System.setProperty("interlock.points", "true");
  }

  private GateStress() {}

  static YieldPoint newPoint() {
    int site = Math.floorMod(TRIALS.incrementAndGet(), SITES);
    return YieldPoint.of("stress::site" + site + "::before_work").forInstance(new Object());
  }

  static CompletableFuture<?> pass(YieldPoint point) {
    return point.pass(Runnable::run).toCompletableFuture();
  }

  /** A task arrives as the gate closes. */
  @JCStressTest
  @State
  @Outcome(
      id = {"true, 0", "true, 1"},
      expect = ACCEPTABLE,
      desc = "Missed the gate, or was let go")
  @Outcome(expect = FORBIDDEN, desc = "Stranded at a closed gate")
  public static class CloseAgainstArrival {
    private final YieldPoint point = newPoint();
    private final Gate gate = point.gate().optional().arm();
    private CompletableFuture<?> task = new CompletableFuture<>();

    @Actor
    public void arrive() {
      task = pass(point);
    }

    @Actor
    public void close() {
      gate.close();
    }

    @Arbiter
    public void judge(ZI_Result result) {
      result.r1 = task.isDone();
      result.r2 = (int) gate.arrivals();
    }
  }

  /** Whoever has seen an arrival can release it. */
  @JCStressTest
  @State
  @Outcome(id = "true, false", expect = FORBIDDEN, desc = "Counted before it was parked")
  @Outcome(expect = ACCEPTABLE, desc = "Not seen yet, or released")
  public static class ReleaseAgainstArrival {
    private final YieldPoint point = newPoint();
    private final Gate gate = point.arm();
    private CompletableFuture<?> task = new CompletableFuture<>();

    @Actor
    public void arrive() {
      task = pass(point);
    }

    @Actor
    public void release(ZZ_Result result) {
      result.r1 = gate.arrivals() == 1;
      gate.releaseAll();
    }

    @Arbiter
    public void judge(ZZ_Result result) {
      result.r2 = task.isDone();
      gate.close();
    }
  }

  /** A pass that finds the site unarmed must not hide a gate from the next. */
  @JCStressTest
  @State
  @Outcome(
      id = {"false, false", "true, false"},
      expect = ACCEPTABLE,
      desc = "The next pass parks")
  @Outcome(expect = FORBIDDEN, desc = "The site stayed quiet though armed")
  public static class ArmAgainstPass {
    private final YieldPoint point = newPoint();
    private Runnable disarm = () -> {};

    @Actor
    public void arrive(ZZ_Result result) {
      result.r1 = pass(point).isDone();
    }

    @Actor
    public void arm() {
      disarm = point.gate().optional().arm()::close;
    }

    @Arbiter
    public void judge(ZZ_Result result) {
      result.r2 = pass(point).isDone();
      disarm.run();
    }
  }
}
