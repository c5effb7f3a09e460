package dev.interlock.benchmarks.point;

import dev.interlock.point.Failpoint;
import dev.interlock.point.YieldPoint;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The settings that these benchmarks share. Points are on unless a class says otherwise. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-Dinterlock.points=true")
public abstract class PointBenchmark {
  static final YieldPoint POINT = YieldPoint.of("bench::task::before_work");
  static final Failpoint FAULT = Failpoint.of("bench::task::before_work");
  static final Executor DIRECT = Runnable::run;
}
