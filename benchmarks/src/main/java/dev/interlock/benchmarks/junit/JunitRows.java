package dev.interlock.benchmarks.junit;

import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.util.Map;

/** The rows of the extension. A peer runs without {@code interlock-junit} on its class path. */
public final class JunitRows {
  private static final String PLAIN = "plain JUnit";
  private static final int IDLE_THREADS = 500;
  private static final Experiment ONE_TEST = JunitRows::oneTest;

  public static final Section SECTION = Section.of(
      "junit",
      process("A process with one `@InterlockTest`", "annotated"),
      process("A process with one `@ExploreTest`", "explored"),
      each(
          "Each test without the annotation", Subjects.Plain.class, 0, PLAIN, Subjects.Plain.class),
      each("Each `@InterlockTest`", Subjects.Annotated.class, 0, PLAIN, Subjects.Plain.class),
      each(
          "Each `@InterlockTest`",
          Subjects.Annotated.class,
          0,
          "JUnit's `@Timeout` on a separate thread",
          Subjects.TimedOut.class),
      each(
          "The same among 500 idle threads",
          Subjects.Annotated.class,
          IDLE_THREADS,
          PLAIN,
          Subjects.Plain.class),
      each(
          "Each test that parks a task at a gate",
          Subjects.Gated.class,
          0,
          PLAIN,
          Subjects.Plain.class));

  private JunitRows() {}

  private record Launch(Class<?> tests, int idleThreads, boolean interlock) implements Experiment {
    Child child() {
      String classPath = interlock
          ? System.getProperty("java.class.path")
          : Workspace.classPathWithout("interlock-junit");
      return Child.of(
          Child.javaProgram(),
          "-cp",
          classPath,
          Suite.class.getName(),
          tests.getName(),
          String.valueOf(idleThreads));
    }

    @Override
    public Map<String, Double> run() throws IOException, InterruptedException {
      return Program.reported(child().output());
    }
  }

  private static Row each(
      String title, Class<?> tests, int idleThreads, String peerTitle, Class<?> peer) {
    return Row.of(title, new Launch(tests, idleThreads, true).figure(Suite.EACH, Unit.MICROSECONDS))
        .beside(
            peerTitle, new Launch(peer, idleThreads, false).figure(Suite.EACH, Unit.MICROSECONDS));
  }

  private static Row process(String title, String name) {
    return Row.of(title, ONE_TEST.figure(name, Unit.SECONDS))
        .beside(PLAIN, ONE_TEST.figure("plain", Unit.SECONDS));
  }

  private static Map<String, Double> oneTest() throws Exception {
    return new Stopwatch()
        .add("plain", new Launch(Subjects.OnePlain.class, 0, false).child(), 0, Suite.SLOWEST)
        .add(
            "annotated", new Launch(Subjects.OneAnnotated.class, 0, true).child(), 0, Suite.SLOWEST)
        .add("explored", new Launch(Subjects.OneExplored.class, 0, true).child(), 0, Suite.SLOWEST)
        .medians(3);
  }
}
