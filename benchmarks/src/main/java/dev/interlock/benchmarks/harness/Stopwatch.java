package dev.interlock.benchmarks.harness;

import dev.interlock.testing.Child;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Times steps, such as whole processes, in turns, so that all see much the same machine. Each
 * step's value is its median, in seconds under its name.
 */
public final class Stopwatch {
  /** Work to time. It throws unless it did what it should. */
  public interface Step {
    void run() throws Exception;
  }

  private final Map<String, Step> steps = new LinkedHashMap<>();

  public Stopwatch add(String name, Step step) {
    steps.put(name, step);
    return this;
  }

  /** Adds a process, which must end with this code and print this text. */
  public Stopwatch add(String name, Child process, int exitCode, String expected) {
    return add(name, () -> expect(process.run(), exitCode, expected));
  }

  /** Runs every step so many times; once in a smoke run. */
  public Map<String, Double> medians(int rounds) throws Exception {
    Map<String, List<Double>> times = new HashMap<>();
    for (int round = 0; round < Effort.pick(rounds, 1); round++) {
      for (Map.Entry<String, Step> step : steps.entrySet()) {
        times
            .computeIfAbsent(step.getKey(), name -> new ArrayList<>())
            .add(seconds(step.getValue()));
      }
    }
    Map<String, Double> medians = new HashMap<>();
    times.forEach((name, each) -> medians.put(name, median(each)));
    return medians;
  }

  public static double seconds(Step step) throws Exception {
    long start = System.nanoTime();
    step.run();
    return (double) (System.nanoTime() - start) / 1e9;
  }

  public static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** Throws unless a process ended with this code and printed this text. */
  public static void expect(Child.Ended ended, int exitCode, String expected) {
    if (ended.code() != exitCode || !ended.output().contains(expected)) {
      String tail = ended.output().substring(Math.max(0, ended.output().length() - 3000));
      throw new IllegalStateException("Wanted exit code %d and \"%s\", but got %d after:%n%s"
          .formatted(exitCode, expected, ended.code(), tail));
    }
  }
}
