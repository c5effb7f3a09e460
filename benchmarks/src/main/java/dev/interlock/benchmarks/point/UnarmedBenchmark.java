package dev.interlock.benchmarks.point;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** Each form of a point that is on but not armed, beside an empty method. */
@Fork(value = 3, jvmArgsAppend = "-Dinterlock.points=true")
public class UnarmedBenchmark extends PointBenchmark {
  private final CompletionStage<String> stage = CompletableFuture.completedFuture("value");

  @Benchmark
  public void empty() {}

  @Benchmark
  public CompletionStage<?> pass() {
    return POINT.pass(DIRECT);
  }

  @Benchmark
  public CompletionStage<?> passForInstance() {
    return POINT.forInstance(this).pass(DIRECT);
  }

  @Benchmark
  public void callback() {
    POINT.pass(DIRECT, () -> {});
  }

  @Benchmark
  public CompletionStage<?> after() {
    return POINT.after(stage, DIRECT);
  }

  @Benchmark
  public void block() {
    POINT.block();
  }

  @Benchmark
  public void hit() {
    FAULT.hit();
  }

  @Benchmark
  public Optional<Integer> hitTyped() {
    return FAULT.hit(text -> 1);
  }
}
