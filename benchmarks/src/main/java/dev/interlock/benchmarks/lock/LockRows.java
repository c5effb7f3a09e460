package dev.interlock.benchmarks.lock;

import dev.interlock.benchmarks.harness.Jmh;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;

/** The rows of the locks, with their default settings. */
public final class LockRows {
  private static final String JDK = "`ReentrantLock`";
  private static final String JDK_READ_WRITE = "`ReentrantReadWriteLock`";
  private static final String TIMED_GUAVA = "Guava with two timers";
  private static final String GUAVA = "Guava alone";

  public static final Section SECTION = Section.of(
      "locks",
      row("`Mutex`, guard", MutexBenchmark.class, "guard", JDK, "reentrantLock")
          .target(Target.timesAtMost(2)),
      row("`Mutex`, guard", MutexBenchmark.class, "guard", TIMED_GUAVA, "guavaWithTimers")
          .target(Target.timesFaster(15)),
      Row.of("`Mutex`, guard: allocation", Jmh.of(MutexBenchmark.class, "guard").bytes())
          .target(Target.atMost(0)),
      row("`Mutex`, lambda", MutexBenchmark.class, "lambda", JDK, "reentrantLock")
          .target(Target.timesAtMost(2)),
      row("`Mutex`, lambda", MutexBenchmark.class, "lambda", TIMED_GUAVA, "guavaWithTimers")
          .target(Target.timesFaster(15)),
      Row.of(
              "`Mutex`, lambda: allocation",
              Jmh.of(MutexBenchmark.class, "lambda").bytes())
          .target(Target.atMost(0)),
      row("Three nested, declared order", NestedBenchmark.class, "declared", GUAVA, "guava")
          .target(Target.timesFaster(2)),
      row("Three nested, learned order", NestedBenchmark.class, "learned", GUAVA, "guava")
          .target(Target.timesFaster(1.5)),
      row(
              "Four threads, one `Mutex`",
              ContendedBenchmark.class,
              "guard",
              TIMED_GUAVA,
              "guavaWithTimers")
          .target(Target.timesFaster(8)),
      row(
              "`RwLock` read, one thread",
              ReadBenchmark.class,
              "guard",
              JDK_READ_WRITE,
              "reentrantReadWriteLock")
          .target(Target.timesAtMost(2)),
      row(
              "`RwLock` read, four threads",
              SharedReadBenchmark.class,
              "guard",
              JDK_READ_WRITE,
              "reentrantReadWriteLock")
          .target(Target.timesAtMost(2)),
      row("`RwLock` write", FormsBenchmark.class, "write", JDK_READ_WRITE, "writeJdk"),
      row("`Lock` view", FormsBenchmark.class, "view", JDK, "viewJdk"),
      row("Timed", FormsBenchmark.class, "timed", JDK, "timedJdk"),
      row("65,536 locks of 20 names", FormsBenchmark.class, "many", JDK, "manyJdk"),
      row(
          "Guard around a call that is not inlined",
          SpecialFormsBenchmark.class,
          "aroundACall",
          JDK,
          "aroundACallJdk"),
      row("Taken, and taken again", SpecialFormsBenchmark.class, "reenter", JDK, "reenterJdk"),
      row("`withBoth`", SpecialFormsBenchmark.class, "both", JDK, "bothJdk"),
      row("Made, and taken once", SpecialFormsBenchmark.class, "create", JDK, "createJdk"),
      row("Condition: a signal to nobody", SpecialFormsBenchmark.class, "signal", JDK, "signalJdk"),
      madeBy(Maker.JDK, "Condition: a round trip", ConditionBenchmark.class, "roundTrip"),
      madeBy(Maker.JDK, "256 names", ScaleBenchmark.class, "manyNames"),
      madeBy(Maker.GUAVA, "256 names", ScaleBenchmark.class, "manyNames"),
      madeBy(Maker.JDK, "32 nested", ScaleBenchmark.class, "deep"),
      madeBy(Maker.GUAVA, "32 nested", ScaleBenchmark.class, "deep"),
      madeBy(Maker.JDK, "64 threads, one lock", ScaleBenchmark.class, "manyThreads"),
      madeBy(Maker.GUAVA, "64 threads, one lock", ScaleBenchmark.class, "manyThreads"),
      row(
          "Event loop: a task with a brief lock",
          LoopBenchmark.class,
          "task",
          "the executor alone",
          "taskJdk"),
      row("`Offload.call`", LoopBenchmark.class, "offload", "`supplyAsync`", "offloadJdk"),
      Row.of(
              "The first deadlock of a JVM is broken",
              Program.of(FirstDeadlock.class).figure("millis", Unit.MILLISECONDS))
          .target(Target.atMost(100)),
      Row.of(
          "After the last acquisition, the clock's thread ends",
          Program.of(IdleThreads.class).figure("millis", Unit.MILLISECONDS)),
      Row.of("An idle `Mutex`", Program.of(IdleSize.class).figure("bytes", Unit.BYTES))
          .target(Target.atMost(96)));

  private LockRows() {}

  private static Row madeBy(Maker peer, String title, Class<?> type, String method) {
    Jmh benchmark = Jmh.of(type, method);
    return Row.of(title, benchmark.with("maker", Maker.INTERLOCK).time())
        .beside(peer == Maker.JDK ? JDK : GUAVA, benchmark.with("maker", peer).time());
  }

  private static Row row(String title, Class<?> type, String own, String peerTitle, String peer) {
    return Row.of(title, Jmh.of(type, own).time())
        .beside(peerTitle, Jmh.of(type, peer).time());
  }
}
