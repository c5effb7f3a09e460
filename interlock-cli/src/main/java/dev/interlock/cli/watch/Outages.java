package dev.interlock.cli.watch;

import dev.interlock.cli.BadInputException;
import dev.interlock.cli.Seconds;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Polls a health check, and tells of each run of failures once. */
final class Outages {
  /** The options that say when the check has failed. */
  @SuppressWarnings("NullAway.Init") // picocli sets the fields.
  static final class Options {
    @Option(
        names = "--interval",
        paramLabel = "SECONDS",
        defaultValue = "2",
        converter = Seconds.class,
        description = "The pause between polls (default: ${DEFAULT-VALUE}).")
    private Duration interval;

    @Option(
        names = "--timeout",
        paramLabel = "SECONDS",
        defaultValue = "3",
        converter = Seconds.class,
        description = "How long a poll may take (default: ${DEFAULT-VALUE}).")
    private Duration timeout;

    @Option(
        names = "--failures",
        paramLabel = "N",
        defaultValue = "3",
        description = "How many polls in a row must fail (default: ${DEFAULT-VALUE}).")
    private int failures;

    @Option(
        names = "--start-up",
        paramLabel = "SECONDS",
        defaultValue = "120",
        converter = Seconds.class,
        description =
            "How long after its start the process may take to listen (default: ${DEFAULT-VALUE}).")
    private Duration startUp;

    void check() {
      if (failures < 1) {
        throw new BadInputException("--failures must be at least 1");
      }
    }
  }

  private final Options options;
  private final ProcessHandle process;
  private final HealthCheck check;
  private final Journal journal;
  private Duration pause = Duration.ZERO;
  private long failed;

  Outages(Options options, ProcessHandle process, URI url, Web web, Journal journal) {
    this.options = options;
    this.process = process;
    this.journal = journal;
    Instant started = process.info().startInstant().orElseGet(Instant::now);
    check = new HealthCheck(web, url, options.timeout, started.plus(options.startUp));
  }

  /** Waits for the next outage and returns what is wrong, or nothing once the process has ended. */
  Optional<String> next() throws InterruptedException {
    while (runsAfterThePause()) {
      Optional<String> problem = check.poll();
      count(problem);
      if (failed == options.failures && isRunning()) {
        return problem;
      }
    }
    return Optional.empty();
  }

  /** Returns whether anything has ever listened at the URL. If not, it may be mistyped. */
  boolean wasReached() {
    return check.wasReached();
  }

  private void count(Optional<String> problem) {
    if (problem.isEmpty() && failed > 0) {
      journal.say("Healthy again");
    }
    failed = problem.isEmpty() ? 0 : failed + 1;
    if (problem.isPresent() && failed <= options.failures) {
      journal.say("Failure " + failed + " of " + options.failures + ": " + problem.get());
    }
  }

  private boolean runsAfterThePause() throws InterruptedException {
    Thread.sleep(pause.toMillis());
    pause = options.interval;
    return isRunning();
  }

  private boolean isRunning() {
    return process.isAlive() && !new OsState(process.pid()).isZombie();
  }
}
