package dev.interlock.benchmarks.agent;

import dev.interlock.benchmarks.paired.Pairs;
import dev.interlock.benchmarks.paired.Side;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The throughput of lock-heavy programs with the agent, as a share of that without. */
@Command(name = "Throughput", mixinStandardHelpOptions = true)
public final class Throughput implements Callable<Integer> {
  @Mixin
  private Pairs pairs = new Pairs();

  @Parameters(description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  private List<Workload> workloads = List.of(Workload.values());

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Throughput()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    for (Workload workload : workloads) {
      pairs.compare(
          workload + " with the agent",
          () -> new Worker(workload, List.of()),
          () -> new Worker(workload, List.of(Jvm.AGENT)));
    }
    return 0;
  }

  private static final class Worker implements Side {
    private final Process process;
    private final BufferedReader rates;

    Worker(Workload workload, List<String> flags) throws IOException {
      process = Jvm.running(flags, Workload.class, workload.name()).start();
      rates = process.inputReader();
    }

    @Override
    public double turn() throws IOException {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
      return Double.parseDouble(rates.readLine());
    }

    @Override
    public void close() throws IOException {
      process.getOutputStream().close();
      process.onExit().join();
    }
  }
}
