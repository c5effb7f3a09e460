package dev.interlock.benchmarks.point;

import dev.interlock.benchmarks.harness.Jmh;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;
import java.util.Locale;

/** The rows of points, gates and {@code Notify}. */
public final class PointRows {
  private static final String EMPTY = "an empty method";

  public static final Section SECTION = Section.of(
      "points",
      Row.of("Point, off", Jmh.of(OffBenchmark.class, "pass").time())
          .beside(EMPTY, Jmh.of(OffBenchmark.class, "empty").time())
          .target(Target.moreAtMost(0.3)),
      Row.of("Point, off: allocation", Jmh.of(OffBenchmark.class, "pass").bytes())
          .target(Target.atMost(0)),
      unarmed("`pass`", Jmh.of(UnarmedBenchmark.class, "pass")),
      unarmed("`pass`, using locks", Jmh.of(LockUserBenchmark.class, "pass")),
      unarmed("callback", Jmh.of(UnarmedBenchmark.class, "callback")),
      unarmed("`after`", Jmh.of(UnarmedBenchmark.class, "after")),
      unarmed("`block`", Jmh.of(UnarmedBenchmark.class, "block")),
      unarmed("failpoint", Jmh.of(UnarmedBenchmark.class, "hit")),
      Row.of(
          "A failpoint that returns",
          Jmh.of(ArmedBenchmark.class, "returnFromFailpoint").time()),
      gate(1)
          .beside(
              "a bare future",
              Jmh.of(ArmedBenchmark.class, "parkOnAFuture").time(Unit.MICROSECONDS)),
      gate(10_000),
      notifyOne(1),
      notifyOne(10_000));

  private PointRows() {}

  private static Row unarmed(String form, Jmh benchmark) {
    return Row.of("Point, on: " + form, benchmark.time())
        .beside(EMPTY, Jmh.of(UnarmedBenchmark.class, "empty").time())
        .target(Target.atMost(2));
  }

  private static Row gate(int tasks) {
    return Row.of(
        String.format(Locale.ROOT, "Gate: arm, park %,d and close", tasks),
        Jmh.of(ArmedBenchmark.class, "armParkAndClose")
            .with("tasks", tasks)
            .time(Unit.MICROSECONDS));
  }

  private static Row notifyOne(int waiters) {
    return Row.of(
            String.format(Locale.ROOT, "`Notify`: %,d waiting, woken one by one", waiters),
            Jmh.of(NotifyBenchmark.class, "notifyOne").with("waiters", waiters).time())
        .beside(
            "a queue of futures",
            Jmh.of(NotifyBenchmark.class, "queueOfFutures")
                .with("waiters", waiters)
                .time());
  }
}
