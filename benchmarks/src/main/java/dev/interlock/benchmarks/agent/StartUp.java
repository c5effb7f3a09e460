package dev.interlock.benchmarks.agent;

import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.testing.Child;
import java.util.Map;

/** An empty program, and how long it takes from launch to exit with the agent and without. */
public final class StartUp {
  private StartUp() {}

  public static void main(String[] arguments) {}

  static Map<String, Double> measure() throws Exception {
    return new Stopwatch()
        .add("bare", Child.java(StartUp.class), 0, "")
        .add("agent", Child.java(StartUp.class, Jvm.AGENT), 0, "")
        .medians(11);
  }
}
