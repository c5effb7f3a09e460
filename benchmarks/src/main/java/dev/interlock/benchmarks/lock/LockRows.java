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
      Row.of("An idle `Mutex`", Program.of(IdleSize.class).figure("bytes", Unit.BYTES))
          .target(Target.atMost(96)));

  private LockRows() {}

  private static Row row(String title, Class<?> type, String own, String peerTitle, String peer) {
    return Row.of(title, Jmh.of(type, own).time())
        .beside(peerTitle, Jmh.of(type, peer).time());
  }
}
