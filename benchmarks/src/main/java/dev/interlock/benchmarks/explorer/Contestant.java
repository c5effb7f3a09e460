package dev.interlock.benchmarks.explorer;

import dev.interlock.explore.Explorer;
import java.util.function.Consumer;

/** One tool on one subject, in a JVM of its own, until it finds a failure or is killed. */
final class Contestant {
  static final int FOUND = 3;

  /** What a contestant writes as it begins a schedule. */
  static final int TICK = 1;

  /** The explorer ticks once for so many schedules; the others, for each. */
  static final int SCHEDULES_PER_TICK = 100;

  private static long schedules;

  private Contestant() {}

  /** Takes the subject, whether it is faulty, its size and, for a peer, the class that runs it. */
  public static void main(String[] arguments) {
    Subject subject = Subject.valueOf(arguments[0]);
    boolean faulty = Boolean.parseBoolean(arguments[1]);
    int size = Integer.parseInt(arguments[2]);
    try {
      // A small space is soon exhausted, and is then searched again from the start.
      while (true) {
        if (arguments.length == 3) {
          explore(new OnRun(subject, faulty, size));
        } else {
          peer(arguments[3]).accept(new OnJdk(subject, faulty, size));
        }
      }
    } catch (Throwable failure) {
      System.err.println(failure);
      boolean seeded = failure instanceof AssertionError
          || failure.getClass().getSimpleName().contains("Deadlock");
      Runtime.getRuntime().halt(seeded ? FOUND : 1);
    }
  }

  @SuppressWarnings("unchecked") // The classes in benchmarks/peers are such consumers.
  private static Consumer<Runnable> peer(String name) throws ReflectiveOperationException {
    return (Consumer<Runnable>)
        Class.forName(name).asSubclass(Consumer.class).getConstructor().newInstance();
  }

  private static void explore(OnRun subject) {
    Explorer.create().explore(run -> {
      if (schedules++ % SCHEDULES_PER_TICK == 0) {
        System.out.write(TICK);
        System.out.flush();
      }
      subject.run(run);
    });
  }
}
