package dev.interlock.benchmarks.harness;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * One JMH method, with the forks and iterations that its annotations give. Its time is the median
 * of the forks.
 */
public record Jmh(Class<?> type, String method, Map<String, String> parameters)
    implements Experiment {
  private static final Map<Unit, Double> NANOS_IN =
      Map.of(Unit.NANOSECONDS, 1.0, Unit.MICROSECONDS, 1e3, Unit.MILLISECONDS, 1e6);

  public static Jmh of(Class<?> type, String method) {
    if (Stream.of(type.getMethods()).noneMatch(each -> each.getName().equals(method))) {
      throw new IllegalArgumentException(type.getSimpleName() + " has no method " + method);
    }
    return new Jmh(type, method, Map.of());
  }

  /** Sets a {@code @Param}. Each must come down to one value. */
  public Jmh with(String parameter, Object value) {
    Map<String, String> more = new HashMap<>(parameters);
    more.put(parameter, String.valueOf(value));
    return new Jmh(type, method, Map.copyOf(more));
  }

  /** Returns the nanoseconds of an operation, noting what it allocates. */
  public Figure time() {
    return time(Unit.NANOSECONDS).noting(bytes());
  }

  /** Returns the time of an operation, in nanoseconds, microseconds or milliseconds. */
  public Figure time(Unit unit) {
    return figure(unit.name(), unit);
  }

  /** Returns what an operation allocates, in whole bytes. */
  public Figure bytes() {
    return figure(Unit.BYTES.name(), Unit.BYTES);
  }

  @Override
  public Map<String, Double> run() throws RunnerException {
    RunResult result = new Runner(options().build()).runSingle();
    double time = Stopwatch.median(result.getBenchmarkResults().stream()
        .map(fork -> fork.getPrimaryResult().getScore())
        .toList());
    Map<String, Double> values = new HashMap<>();
    NANOS_IN.forEach((unit, nanos) -> values.put(unit.name(), time / nanos));
    Result<?> bytes =
        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"));
    values.put(Unit.BYTES.name(), Math.rint(bytes.getScore()));
    return values;
  }

  private ChainedOptionsBuilder options() {
    ChainedOptionsBuilder options = new OptionsBuilder()
        .include("^" + Pattern.quote(type.getCanonicalName() + "." + method) + "$")
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .timeout(TimeValue.seconds(30))
        .addProfiler(GCProfiler.class)
        .verbosity(VerboseMode.SILENT)
        .shouldFailOnError(true);
    parameters.forEach(options::param);
    return Effort.isSmoke()
        ? options
            .forks(1)
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(20))
        : options;
  }
}
