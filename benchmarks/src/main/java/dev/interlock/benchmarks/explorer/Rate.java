package dev.interlock.benchmarks.explorer;

import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Figure;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.benchmarks.harness.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The schedules a second of a tool on a fixed subject, over three seconds of a fresh JVM. A peer is
 * counted from its third schedule on, so that it does not pay here for instrumenting classes.
 */
record Rate(Tool tool, Subject subject, int size) implements Experiment {
  private static final long WINDOW_NANOS = TimeUnit.MILLISECONDS.toNanos(Effort.pick(3000, 1));
  private static final int LIMIT_SECONDS = 90;

  Figure perSecond() {
    return figure("rate", Unit.PER_SECOND);
  }

  @Override
  public Map<String, Double> run() throws IOException, InterruptedException {
    Path log = Workspace.folder("explorer").resolve(tool + ".log");
    Process process = new ProcessBuilder(
            tool.command(List.of(subject.name(), "false", String.valueOf(size))))
        .redirectError(log.toFile())
        .start();
    CompletableFuture.delayedExecutor(LIMIT_SECONDS, TimeUnit.SECONDS)
        .execute(process::destroyForcibly);
    try (InputStream output = process.getInputStream()) {
      long ticks = tool == Tool.INTERLOCK ? -1 : -3;
      long start = 0;
      for (int next = output.read(); next >= 0; next = output.read()) {
        if (next == Contestant.TICK && ++ticks == 0) {
          start = System.nanoTime();
        }
        long nanos = System.nanoTime() - start;
        if (ticks > 0 && nanos >= WINDOW_NANOS) {
          long schedules = ticks * (tool == Tool.INTERLOCK ? Contestant.SCHEDULES_PER_TICK : 1);
          return Map.of("rate", (double) schedules * 1e9 / (double) nanos);
        }
      }
      throw new IllegalStateException(
          tool.title + " stopped on the fixed " + subject + "; see " + log);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }
}
