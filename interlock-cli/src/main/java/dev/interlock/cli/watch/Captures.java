package dev.interlock.cli.watch;

import dev.interlock.cli.BadInputException;
import dev.interlock.cli.Seconds;
import dev.interlock.diagnosis.internal.attach.Target;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.watchdog.internal.bundle.BundleStore;
import dev.interlock.watchdog.internal.bundle.Limits;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Gathers the evidence of an outage, and saves it as a bundle. */
final class Captures {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** The options that say what is captured, and where it goes. */
  @SuppressWarnings("NullAway.Init") // picocli sets the fields.
  static final class Options {
    @Option(
        names = {"--bundles", "--out"},
        paramLabel = "DIR",
        defaultValue = "interlock-bundles",
        description = "Where bundles go (default: ${DEFAULT-VALUE}).")
    private Path bundles;

    @Option(
        names = "--keep",
        paramLabel = "N",
        defaultValue = "10",
        description = "How many bundles to keep (default: ${DEFAULT-VALUE}).")
    private int keep;

    @Option(
        names = "--watch",
        paramLabel = "SECONDS",
        defaultValue = "5",
        converter = Seconds.class,
        description =
            "How long a wait must last in the capture to be a stall (default: ${DEFAULT-VALUE}).")
    private Duration patience;

    @Option(names = "--log", paramLabel = "FILE", description = "A log whose last 256 KiB to keep.")
    private @Nullable Path log;

    @Option(
        names = "--metrics",
        paramLabel = "URL",
        description = "The metrics to keep (default: /metrics on the same server).")
    private @Nullable URI metrics;

    @Option(
        names = "--no-probe",
        description = "Load nothing into the process; use its dumps alone.")
    private boolean noProbe;

    void check() {
      Web.requireHttp("--metrics", metrics);
      if (keep < 1) {
        throw new BadInputException("--keep must be at least 1");
      }
    }
  }

  /**
   * One outage.
   *
   * @param problem how the health check failed
   * @param bundle null if none could be written
   */
  record Capture(
      long pid, String problem, Report report, @Nullable Path bundle) {}

  private final Path directory;
  private final BundleStore store;
  private final Evidence.Sources sources;
  private final Journal journal;

  Captures(Options options, long pid, URI health, Journal journal) {
    this.journal = journal;
    directory = options.bundles;
    store = new BundleStore(directory, new Limits(options.keep, Limits.DEFAULT.bytes()));
    sources = new Evidence.Sources(
        pid,
        health,
        options.metrics != null ? options.metrics : health.resolve("/metrics"),
        options.log,
        !options.noProbe,
        TIMEOUT,
        options.patience);
  }

  /** Tells now, and not at the hang, of what would spoil a capture. */
  void rehearse() {
    try {
      store.begin().close();
    } catch (IOException failure) {
      throw new BadInputException("cannot write bundles in " + directory + ": " + failure, failure);
    }
    try {
      Target unused = Target.of(sources.pid(), TIMEOUT);
    } catch (IOException refusal) {
      journal.say("A capture now would have no thread dump: " + refusal.getMessage());
    }
  }

  /** The report is printed too, so that the journal has it even when the disk is full. */
  Capture take(Web web, String problem) throws InterruptedException {
    Evidence evidence = new Evidence(
        sources,
        web,
        "The health check at " + Web.shown(sources.health()) + " failed: " + problem + ".");
    Path bundle = null;
    String outcome;
    try {
      bundle = evidence.saveIn(store);
      outcome = "Bundle: " + bundle;
    } catch (IOException failure) {
      outcome = "No bundle could be written in " + directory + ": " + failure;
    }
    journal.show(evidence.report());
    journal.say(outcome);
    return new Capture(sources.pid(), problem, evidence.report(), bundle);
  }
}
