package dev.interlock.benchmarks.paired;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the watchdog, or the agent, costs the example service under {@code wrk}. */
@Command(name = "ExampleCost", mixinStandardHelpOptions = true)
public final class ExampleCost implements Callable<Double> {
  @Mixin
  private final Pairs pairs = new Pairs();

  @Option(
      names = "--agent",
      paramLabel = "JAR",
      description = "Measures this agent instead of the watchdog.")
  private @Nullable Path agent;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new ExampleCost()).execute(arguments));
  }

  @Override
  public Double call() throws Exception {
    Callable<Side> bare = () -> new ExampleUnderWrk(List.of(), false);
    return agent == null
        ? pairs.compare(
            "example, watched and scraped", bare, () -> new ExampleUnderWrk(List.of(), true))
        : pairs.compare(
            "example with the agent",
            bare,
            () -> new ExampleUnderWrk(List.of("-javaagent:" + agent), false));
  }
}
