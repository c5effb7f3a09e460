package dev.interlock.benchmarks.watchdog;

import dev.interlock.benchmarks.harness.Crowd;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Target;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.benchmarks.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of the watchdog. Its cost under load is in the package {@code paired}. */
public final class WatchdogRows {
  private static final Experiment IDLE = WatchdogRows::sideBySide;
  private static final String BARE = "bare ";

  public static final Section SECTION = Section.of(
      "watchdog",
      Stream.of(
              idle("Idle on queues", Crowd.POOL),
              idle("Idle in four ways", Crowd.MIXED),
              List.of(
                  Row.of(
                      "All queued for one lock: its threads",
                      IDLE.figure(Crowd.QUEUED + " own", Unit.PERCENT)),
                  Row.of(
                      "All queued for one lock: longest safepoint",
                      IDLE.figure(Crowd.QUEUED + " pause", Unit.MILLISECONDS)),
                  detection("Reporting a deadlock of locks", "locks"),
                  detection("Reporting a deadlock of class initialisers", "classes")))
          .flatMap(List::stream)
          .toList());

  private WatchdogRows() {}

  private static List<Row> idle(String title, Crowd crowd) {
    return List.of(
        Row.of(title + ": its threads", IDLE.figure(crowd + " own", Unit.PERCENT))
            .target(Target.atMost(0.5)),
        Row.of(title + ": the whole process", IDLE.figure(crowd + " process", Unit.PERCENT))
            .beside("no watchdog", IDLE.figure(BARE + crowd + " process", Unit.PERCENT))
            .target(Target.moreAtMost(0.5)),
        Row.of(title + ": longest safepoint", IDLE.figure(crowd + " pause", Unit.MILLISECONDS))
            .target(Target.atMost(10)));
  }

  private static Row detection(String title, String kind) {
    return Row.of(title, Program.of(Detection.class, kind).figure("seconds", Unit.SECONDS))
        .target(Target.atMost(2));
  }

  /** These JVMs all but sleep, so they can share the minute. */
  private static Map<String, Double> sideBySide()
      throws IOException, InterruptedException, ExecutionException {
    Path logs = Workspace.emptyFolder("safepoints");
    List<Callable<Map<String, Double>>> launches = List.of(
        () -> launch(Crowd.POOL, true, logs),
        () -> launch(Crowd.POOL, false, logs),
        () -> launch(Crowd.MIXED, true, logs),
        () -> launch(Crowd.MIXED, false, logs),
        () -> launch(Crowd.QUEUED, true, logs));
    Map<String, Double> values = new HashMap<>();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Map<String, Double>> launch : threads.invokeAll(launches)) {
        values.putAll(launch.get());
      }
    } finally {
      threads.shutdown();
    }
    return values;
  }

  private static Map<String, Double> launch(Crowd crowd, boolean watched, Path logs)
      throws IOException, InterruptedException {
    Path log = logs.resolve(crowd + "-" + watched);
    String prefix = (watched ? "" : BARE) + crowd + " ";
    return Program.of(IdleCost.class, crowd, watched, log)
        .flags("-Xlog:safepoint:file=" + log)
        .run()
        .entrySet()
        .stream()
        .collect(Collectors.toMap(value -> prefix + value.getKey(), Map.Entry::getValue));
  }
}
