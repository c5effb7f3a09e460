package dev.interlock.benchmarks.harness;

import dev.interlock.testing.Child;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A main class that measures in a JVM of its own, and calls {@link #report} with each value. */
public record Program(Class<?> main, List<String> arguments, List<String> jvmFlags)
    implements Experiment {
  private static final Pattern REPORT = Pattern.compile("(?m)^measured (.+) = (\\S+)$");

  public static Program of(Class<?> main, Object... arguments) {
    return new Program(main, Stream.of(arguments).map(String::valueOf).toList(), List.of());
  }

  /** Sets the flags of the JVM. */
  public Program flags(String... flags) {
    return new Program(main, arguments, List.of(flags));
  }

  /** Hands a value from the program to its rows. */
  public static void report(String name, double value) {
    System.out.println("measured " + name + " = " + value);
  }

  /** Returns the values that a program's output reports. */
  public static Map<String, Double> reported(String output) {
    return REPORT
        .matcher(output)
        .results()
        .collect(
            Collectors.toMap(found -> found.group(1), found -> Double.valueOf(found.group(2))));
  }

  /** Returns the megabytes of this JVM's heap that survive a collection. */
  public static double liveMegabytes() {
    System.gc();
    return (double) ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
  }

  @Override
  public Map<String, Double> run() throws IOException, InterruptedException {
    return reported(Child.java(main, jvmFlags.toArray(String[]::new))
        .arguments(arguments.toArray(String[]::new))
        .output());
  }
}
