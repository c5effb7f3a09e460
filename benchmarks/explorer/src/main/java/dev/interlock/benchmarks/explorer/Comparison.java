package dev.interlock.benchmarks.explorer;

import dev.interlock.benchmarks.explorer.Contestant.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs the tools in turn, and prints two Markdown tables. The script {@code compare} starts it. */
public final class Comparison {
  /** What a contestant writes as it begins a schedule. */
  static final int TICK = 1;

  private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(3);
  private static final long SLOW_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int LAUNCHES = 3;
  private static final int LIMIT_SECONDS = 60;

  private final Path target;
  private final List<Tool> tools;

  private Comparison(Path target, List<Tool> tools) {
    this.target = target;
    this.tools = tools;
  }

  /** Takes the build folder and then, to run only some, the names of tools. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<Tool> named = Arrays.stream(arguments).skip(1).map(Tool::valueOf).toList();
    Comparison comparison =
        new Comparison(Path.of(arguments[0]), named.isEmpty() ? List.of(Tool.values()) : named);
    comparison.heading("Schedules a second");
    for (Subject subject : List.of(Subject.WAKE_UP, Subject.INVERSION)) {
      for (int size : List.of(1, 4)) {
        comparison.row(
            subject + " fixed, size " + size, true, tool -> comparison.rate(tool, subject, size));
      }
    }
    comparison.heading("Seconds to the first failure");
    for (Subject subject : Subject.values()) {
      comparison.row(subject.name(), false, tool -> comparison.timeToFailure(tool, subject));
    }
  }

  private interface Measure {
    double of(Tool tool) throws IOException, InterruptedException;
  }

  private void heading(String title) {
    System.out.print("\n| " + title + " |");
    tools.forEach(tool -> System.out.print(" " + tool + " |"));
    System.out.println(" First against the best other |\n" + "|---".repeat(tools.size() + 2) + "|");
  }

  private void row(String name, boolean moreIsBetter, Measure measure)
      throws IOException, InterruptedException {
    System.out.print("| " + name + " |");
    List<Double> figures = new ArrayList<>();
    for (Tool tool : tools) {
      double figure = measure.of(tool);
      figures.add(figure);
      System.out.printf(moreIsBetter ? " %,.0f |" : " %.2f |", figure);
    }
    double best =
        figures.stream().skip(1).reduce(moreIsBetter ? Math::max : Math::min).orElse(Double.NaN);
    System.out.printf(" %.2fx |%n", figures.get(0) / best);
  }

  /** Counts from the third schedule on, so no tool pays here for instrumenting classes. */
  private double rate(Tool tool, Subject subject, int size)
      throws IOException, InterruptedException {
    Process process = start(tool, subject, false, size);
    try (InputStream output = process.getInputStream()) {
      long ticks = tool == Tool.INTERLOCK ? -1 : -3;
      long start = 0;
      for (int next = output.read(); next >= 0; next = output.read()) {
        if (next == TICK && ++ticks == 0) {
          start = System.nanoTime();
        }
        long nanos = System.nanoTime() - start;
        if (ticks > 0 && nanos >= WINDOW_NANOS) {
          return (double) ticks
              * (tool == Tool.INTERLOCK ? Contestant.SCHEDULES_PER_TICK : 1)
              * 1e9
              / (double) nanos;
        }
      }
      throw new IllegalStateException(
          tool + " stopped on the fixed " + subject + "; see " + log(tool));
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  /** Returns the median of a few launches, or the first if it is slow. */
  private double timeToFailure(Tool tool, Subject subject)
      throws IOException, InterruptedException {
    List<Long> times = new ArrayList<>();
    while (times.size() < LAUNCHES && (times.isEmpty() || times.get(0) < SLOW_NANOS)) {
      long start = System.nanoTime();
      Process process = start(tool, subject, true, 1);
      process.getInputStream().readAllBytes();
      if (process.waitFor() != Contestant.FOUND) {
        throw new IllegalStateException(tool + " did not find " + subject + "; see " + log(tool));
      }
      times.add(System.nanoTime() - start);
    }
    times.sort(null);
    return (double) times.get(times.size() / 2) / 1e9;
  }

  private Process start(Tool tool, Subject subject, boolean faulty, int size) throws IOException {
    List<String> command = new ArrayList<>(jvm(tool));
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), Contestant.class.getName()));
    command.addAll(
        List.of(tool.name(), subject.name(), String.valueOf(faulty), String.valueOf(size)));
    Process process =
        new ProcessBuilder(command).redirectError(log(tool).toFile()).start();
    CompletableFuture.delayedExecutor(LIMIT_SECONDS, TimeUnit.SECONDS)
        .execute(process::destroyForcibly);
    return process;
  }

  private List<String> jvm(Tool tool) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return switch (tool) {
      case INTERLOCK -> List.of(java, "-Dinterlock.points=true");
      case LINCHECK -> List.of(java);
      case FRAY ->
        List.of(
            target.resolve("fray/java/bin/java").toString(),
            "-javaagent:" + target.resolve("lib/fray-instrumentation-agent.jar"),
            "-agentpath:" + target.resolve("fray/libjvmti.so"),
            "-Dfray.workDir=" + target.resolve("fray/report"));
    };
  }

  private Path log(Tool tool) {
    return target.resolve(tool + ".log");
  }
}
