package dev.interlock.benchmarks.explorer;

import dev.interlock.benchmarks.harness.Artifacts;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.FlatHeap;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.benchmarks.junit.Suite;
import dev.interlock.testing.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of the explorer. */
public final class ExplorerRows {
  private static final String RACES = "dev.interlock.examples.faults.ExploredRacesTest";
  private static final Experiment EXAMPLE = ExplorerRows::exampleRaces;
  private static final Program LONG_SEARCH =
      Program.of(FlatMemory.class).flags("-Dinterlock.points=true");

  public static final Section SECTION = Section.of(
      "explorer",
      Row.of(
              "The slowest of the example's races: found, replayed, and its fix searched",
              EXAMPLE.figure(Suite.SLOWEST, Unit.SECONDS))
          .target(Target.atMost(1)),
      Row.of(
          "Schedules: 32 tasks on a pool",
          new Rate(Tool.INTERLOCK, Subject.WAKE_UP, 16).perSecond()),
      Row.of(
          "Schedules: 320 tasks on a pool",
          new Rate(Tool.INTERLOCK, Subject.WAKE_UP, 160).perSecond()),
      Row.of(
          "Schedules: two threads, two locks, 40 times",
          new Rate(Tool.INTERLOCK, Subject.INVERSION, 40).perSecond()));

  public static final Section MEMORY = Section.of(
          "explorer-memory",
          Row.of(
              "Schedules: 16 empty tasks, in a search of ten million",
              LONG_SEARCH.figure("rate", Unit.PER_SECOND)),
          FlatHeap.row("that search", LONG_SEARCH))
      .onRequest();

  public static final Section PEERS = Section.of(
          "explorer-peers",
          Stream.of(Tool.FRAY, Tool.LINCHECK).flatMap(ExplorerRows::beside).toList())
      .onRequest();

  private ExplorerRows() {}

  private static Stream<Row> beside(Tool peer) {
    return Stream.of(
        rate("2 tasks on a pool", Subject.WAKE_UP, 1, peer, 100),
        rate("8 tasks on a pool", Subject.WAKE_UP, 4, peer, 100),
        rate("two threads, two locks, once", Subject.INVERSION, 1, peer, 5),
        rate("two threads, two locks, four times", Subject.INVERSION, 4, peer, 5),
        failure("lock inversion", Subject.INVERSION, peer),
        failure("lost wake-up", Subject.WAKE_UP, peer),
        failure("check-then-act", Subject.CHECK_THEN_ACT, peer));
  }

  private static Row rate(String title, Subject subject, int size, Tool peer, int times) {
    return Row.of("Schedules: " + title, new Rate(Tool.INTERLOCK, subject, size).perSecond())
        .beside(peer.title, new Rate(peer, subject, size).perSecond())
        .target(Target.timesFaster(times));
  }

  private static Row failure(String title, Subject subject, Tool peer) {
    return Row.of("First failure: " + title, new FirstFailure(Tool.INTERLOCK, subject).seconds())
        .beside(peer.title, new FirstFailure(peer, subject).seconds())
        .target(Target.timesFaster(2));
  }

  /** Times the example's own test, so that its scenarios are written once. */
  private static Map<String, Double> exampleRaces() throws IOException, InterruptedException {
    Path classes = Workspace.emptyFolder("races");
    String classPath = String.join(
        File.pathSeparator,
        System.getProperty("java.class.path"),
        "examples/faults/target/classes",
        Artifacts.fetch("org.assertj:assertj-core:3.27.7") + "/*",
        classes.toString());
    Path source = Path.of("examples/faults/src/test/java", RACES.replace('.', '/') + ".java");
    Child.of(Workspace.javac(source, classPath, classes)).output();
    return Program.reported(
        Child.of(Child.javaProgram(), "-cp", classPath, Suite.class.getName(), RACES, "0")
            .output());
  }
}
