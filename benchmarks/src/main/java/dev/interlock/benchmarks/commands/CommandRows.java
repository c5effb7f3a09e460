package dev.interlock.benchmarks.commands;

import dev.interlock.benchmarks.agent.StartUp;
import dev.interlock.benchmarks.check.Service;
import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of the commands. Each time is that of a whole process, which must give the right answer.
 */
public final class CommandRows {
  private static final int FOUND = 3;
  private static final String DEADLOCK = "deadlock";
  private static final String EMPTY_JVM = "an empty Java program";

  private static final Experiment SHORT = CommandRows::shortCommands;
  private static final Experiment DEMO =
      () -> new Stopwatch().add("demo", interlock("demo"), 0, "").medians(1);
  private static final Experiment JAVAC = CommandRows::javac;
  private static final Experiment DUMPS = CommandRows::largeDumps;
  private static final Experiment SMALL_JVM = () -> hungJvm(20);
  private static final Experiment LARGE_JVM = () -> hungJvm(Effort.pick(5000, 50));
  private static final Experiment PAGE = PageCost::measure;

  public static final Section SECTION = Section.of(
      "commands",
      row("`--version`", SHORT, "version", EMPTY_JVM, "empty"),
      row("`--help`", SHORT, "help", EMPTY_JVM, "empty"),
      Row.of("`demo`", DEMO.figure("demo", Unit.SECONDS)).target(Target.atMost(15)),
      row("`run` of an empty program", SHORT, "run", "the program alone", "empty"),
      row("`run` of `javac` on 500 classes", JAVAC, "run", "the program alone", "alone"),
      row("`diagnose PID`, 20 threads", SMALL_JVM, "pid", "`jstack -l`", "jstack"),
      row("`diagnose PID`, 5,000 threads", LARGE_JVM, "pid", "`jstack -l`", "jstack"),
      row("`watch` to its first bundle, 20 threads", SMALL_JVM, "watch", "`jstack -l`", "jstack"),
      row(
          "`watch` to its first bundle, 5,000 threads",
          LARGE_JVM,
          "watch",
          "`jstack -l`",
          "jstack"),
      Row.of("`diagnose FILE`, that dump of 20 threads", SMALL_JVM.figure("file", Unit.SECONDS)),
      Row.of("`diagnose FILE`, that dump of 5,000 threads", LARGE_JVM.figure("file", Unit.SECONDS)),
      Row.of("`diagnose FILE --out`, 10,000 threads in 256 MB", DUMPS.figure("large", Unit.SECONDS))
          .target(Target.atMost(2)),
      row(
              "`diagnose FILE --out`, 100,000 threads in 256 MB",
              DUMPS,
              "huge",
              "10,000 threads",
              "large")
          .target(Target.timesAtMost(10)),
      Row.of("Writing a report of 10,000 distinct stacks", PAGE.figure("write", Unit.SECONDS)),
      row("Chromium opens that report", PAGE, "large", "a report of one thread", "small")
          .target(Target.atMost(2)));

  private CommandRows() {}

  private static Row row(
      String title, Experiment times, String own, String peerTitle, String peer) {
    return Row.of(title, times.figure(own, Unit.SECONDS))
        .beside(peerTitle, times.figure(peer, Unit.SECONDS));
  }

  private static Child interlock(Object... arguments) throws IOException {
    return Child.of(Workspace.interlock(arguments)).in(Workspace.folder("commands"));
  }

  private static Child underRun(List<String> command) throws IOException {
    return interlock("run", "--").arguments(command.toArray(String[]::new));
  }

  private static Map<String, Double> shortCommands() throws Exception {
    List<String> empty = Child.javaCommand(StartUp.class);
    return new Stopwatch()
        .add("empty", Child.of(empty), 0, "")
        .add("version", interlock("--version"), 0, ".")
        .add("help", interlock("--help"), 0, "diagnose")
        .add("run", underRun(empty), 0, "")
        .medians(5);
  }

  private static Map<String, Double> javac() throws Exception {
    Path folder = Workspace.emptyFolder("javac");
    List<String> javac = Service.javac(folder, Effort.pick(500, 5));
    return new Stopwatch()
        .add("alone", Child.of(javac), 0, "")
        .add("run", underRun(javac), 0, "")
        .medians(2);
  }

  private static Map<String, Double> hungJvm(int threads) throws Exception {
    Path folder = Workspace.emptyFolder("hung");
    try (HungJvm jvm = new HungJvm(threads)) {
      Path dump = Files.writeString(folder.resolve("threads.txt"), jvm.jstack().output());
      return new Stopwatch()
          .add("jstack", jvm.jstack(), 0, DEADLOCK)
          .add("pid", interlock("diagnose", jvm.pid()), FOUND, DEADLOCK)
          .add("file", interlock("diagnose", dump), FOUND, DEADLOCK)
          .add(
              "watch",
              interlock(
                  "watch",
                  jvm.health(),
                  "--pid",
                  jvm.pid(),
                  "--once",
                  "--failures=1",
                  "--bundles",
                  folder),
              FOUND,
              "hang-")
          .medians(threads < 1000 ? 3 : 1);
    }
  }

  private static Map<String, Double> largeDumps() throws Exception {
    Path folder = Workspace.emptyFolder("dumps");
    Map<String, Double> times = new HashMap<>();
    times.putAll(new Stopwatch()
        .add("large", diagnose(folder, Effort.pick(10_000, 100)), FOUND, DEADLOCK)
        .medians(3));
    times.putAll(new Stopwatch()
        .add("huge", diagnose(folder, Effort.pick(100_000, 1000)), FOUND, DEADLOCK)
        .medians(1));
    Workspace.delete(folder);
    return times;
  }

  private static Child diagnose(Path folder, int threads) throws IOException {
    Path dump = folder.resolve(threads + ".txt");
    LargeDump.write(dump, threads);
    return interlock("diagnose", dump, "--out", folder.resolve("report"))
        .environment(Map.of("INTERLOCK_OPTS", "-Xmx256m"));
  }
}
