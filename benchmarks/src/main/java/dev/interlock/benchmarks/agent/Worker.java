package dev.interlock.benchmarks.agent;

import dev.interlock.benchmarks.paired.Side;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;

/** A {@link Workload} in a JVM of its own. */
public final class Worker implements Side {
  private final Process process;
  private final BufferedReader rates;

  public Worker(Workload workload, List<String> flags) throws IOException {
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
