package dev.interlock.benchmarks.point;

import dev.interlock.point.Gate;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** What a test pays: a gate's whole life with some tasks parked, and a chain's evaluation. */
public class ArmedBenchmark extends PointBenchmark {
  /** How many tasks park. */
  @State(Scope.Thread)
  public static class Crowd {
    @Param({"1", "10000"})
    int tasks;
  }

  @Setup
  public void configure() {
    FAULT.configure("0%panic->return(full)");
  }

  @Benchmark
  public void armParkAndClose(Crowd crowd, Blackhole sink) {
    try (Gate gate = POINT.arm()) {
      for (int i = 0; i < crowd.tasks; i++) {
        sink.consume(POINT.pass(DIRECT));
      }
    }
  }

  /** What a test would write by hand, with no count, no list of tasks and no report. */
  @Benchmark
  public void parkOnAFuture(Blackhole sink) {
    CompletableFuture<String> gate = new CompletableFuture<>();
    sink.consume(gate.thenRunAsync(() -> {}, DIRECT));
    gate.complete("open");
  }

  @Benchmark
  public Optional<Integer> returnFromFailpoint() {
    return FAULT.hit(text -> 1);
  }
}
