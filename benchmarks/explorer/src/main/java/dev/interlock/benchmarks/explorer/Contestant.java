package dev.interlock.benchmarks.explorer;

import dev.interlock.explore.Explorer;
import kotlin.Unit;
import org.jetbrains.lincheck.Lincheck;
import org.pastalab.fray.core.observers.TimelineCoverageType;
import org.pastalab.fray.core.randomness.ControlledRandomProvider;
import org.pastalab.fray.core.scheduler.POSScheduler;
import org.pastalab.fray.junit.plain.FrayInTestLauncher;

/** One tool on one subject, in a JVM of its own, until it finds a failure or is killed. */
public final class Contestant {
  static final int FOUND = 3;

  /** The explorer ticks once for so many schedules; the others, for each. */
  static final int SCHEDULES_PER_TICK = 100;

  private static final int SCHEDULES = 100_000;
  private static final int SECONDS = 600;

  private static long schedules;

  private Contestant() {}

  /** The tools. */
  enum Tool {
    INTERLOCK,
    FRAY,
    LINCHECK
  }

  /** Takes the tool, the subject, whether it is faulty, and its size. */
  public static void main(String[] arguments) {
    Tool tool = Tool.valueOf(arguments[0]);
    Subject subject = Subject.valueOf(arguments[1]);
    boolean faulty = Boolean.parseBoolean(arguments[2]);
    int size = Integer.parseInt(arguments[3]);
    try {
      // A small space is soon exhausted, and is then searched again from the start.
      while (true) {
        switch (tool) {
          case INTERLOCK -> explore(new OnRun(subject, faulty, size));
          case FRAY -> OnFray.test(new OnJdk(subject, faulty, size));
          case LINCHECK -> Lincheck.runConcurrentTest(SCHEDULES, new OnJdk(subject, faulty, size));
        }
      }
    } catch (Throwable failure) {
      System.err.println(failure);
      boolean seeded = failure instanceof AssertionError
          || failure.getClass().getSimpleName().contains("Deadlock");
      Runtime.getRuntime().halt(seeded ? FOUND : 1);
    }
  }

  private static void explore(OnRun subject) {
    Explorer.create().explore(run -> {
      if (schedules++ % SCHEDULES_PER_TICK == 0) {
        System.out.write(Comparison.TICK);
        System.out.flush();
      }
      subject.run(run);
    });
  }

  /** Apart, so that the other tools load none of Fray. */
  private static final class OnFray {
    static void test(Runnable body) {
      FrayInTestLauncher.INSTANCE.launchFray(
          body,
          new POSScheduler(),
          new ControlledRandomProvider(),
          SCHEDULES,
          SECONDS,
          false,
          TimelineCoverageType.RESOURCE_ORDERING,
          configuration -> Unit.INSTANCE);
    }
  }
}
