package dev.interlock.benchmarks.check;

import dev.interlock.benchmarks.harness.Artifacts;
import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Figure;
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

/** The rows of {@code check} and {@code sites}. They need GNU {@code time}, for the peak memory. */
public final class CheckRows {
  private static final String SPOTBUGS = "com.github.spotbugs:spotbugs:4.10.5";
  private static final Input DISRUPTOR = () -> Artifacts.jar("com.lmax:disruptor:4.0.0");
  private static final Input SMALL_SERVICE = () -> Service.classes(Effort.pick(1000, 10));
  private static final Experiment JAVA_BASE = interlock("check", CheckRows::javaBase, 1);
  private static final Experiment THOUSAND = interlock("check", SMALL_SERVICE, 3);

  public static final Section SECTION = Section.of(
      "check",
      Row.of("`check`, the example", time(interlock("check", CheckRows::example, 3))),
      Row.of(
          "`check`, Lucene 9.12.0",
          time(interlock("check", () -> Artifacts.jar("org.apache.lucene:lucene-core:9.12.0"), 1))),
      Row.of("`check`, `java.base`", JAVA_BASE.figure("seconds", Unit.SECONDS))
          .target(Target.atMost(20)),
      Row.of("`check`, `java.base`: memory", JAVA_BASE.figure("memory", Unit.MEGABYTES))
          .target(Target.atMost(1000)),
      Row.of(
              "`check`, a service of 10,000 locks",
              time(interlock("check", () -> Service.classes(Effort.pick(10_000, 20)), 1)))
          .beside("1,000 locks", time(THOUSAND))
          .target(Target.timesAtMost(10)),
      Row.of("`sites`, the example", time(interlock("sites", CheckRows::example, 3))),
      Row.of("`sites`, a service of 1,000 locks", time(interlock("sites", SMALL_SERVICE, 3))));

  public static final Section PEERS = Section.of(
          "check-peers",
          besideSpotBugs("Disruptor 4.0.0", DISRUPTOR),
          besideSpotBugs("HikariCP 5.1.0", () -> Artifacts.jar("com.zaxxer:HikariCP:5.1.0")),
          besideSpotBugs("Guava 33.8.0", () -> Artifacts.jar("com.google.guava:guava:33.8.0-jre")))
      .onRequest();

  private CheckRows() {}

  /** Classes to check, which are fetched or made only if a row wants them. */
  private interface Input {
    Path get() throws IOException, InterruptedException;
  }

  private static Row besideSpotBugs(String title, Input jar) {
    Experiment spotBugs = () -> measure(
        List.of(
            Child.javaProgram(),
            "-cp",
            Artifacts.fetch(SPOTBUGS) + "/*",
            "edu.umd.cs.findbugs.FindBugs2",
            jar.get().toString()),
        1);
    return Row.of(title, time(interlock("check", jar, 3)))
        .beside("SpotBugs", time(spotBugs))
        .target(Target.timesFaster(10));
  }

  private static Figure time(Experiment process) {
    return process.figure("seconds", Unit.SECONDS).noting(process.figure("memory", Unit.MEGABYTES));
  }

  private static Experiment interlock(String command, Input input, int rounds) {
    return () -> measure(Workspace.interlock(command, input.get()), rounds);
  }

  /** Finding something is no failure. */
  private static Map<String, Double> measure(List<String> command, int rounds) throws Exception {
    Path peak = Workspace.folder("check").resolve("peak");
    Child process = Child.of("/usr/bin/time", "-q", "-f", "%M", "-o", peak.toString())
        .arguments(command.toArray(String[]::new));
    Map<String, Double> values = new HashMap<>(new Stopwatch()
        .add("seconds", () -> {
          Child.Ended ended = process.run();
          Stopwatch.expect(ended, ended.code() == 3 ? 3 : 0, "");
        })
        .medians(rounds));
    values.put("memory", Double.parseDouble(Files.readString(peak).strip()) * 1024 / 1e6);
    return values;
  }

  private static Path example() {
    return Workspace.DISTRIBUTION.resolve("lib/interlock-examples.jar");
  }

  /** Not every JDK has a {@code jmods} folder, so the classes come out of its image. */
  private static Path javaBase() throws IOException, InterruptedException {
    return Workspace.once(
            "java.base-" + Runtime.version(),
            folder -> Child.of(
                    Workspace.jdkTool("jimage"),
                    "extract",
                    "--include",
                    "regex:/java.base/.*",
                    "--dir",
                    folder.toString())
                .arguments(
                    Path.of(System.getProperty("java.home"), "lib", "modules").toString())
                .output())
        .resolve(Effort.isSmoke() ? "java.base/java/util/concurrent" : "java.base");
  }
}
