package dev.interlock.cli.watch;

import dev.interlock.cli.BadInputException;
import dev.interlock.cli.ExitCode;
import dev.interlock.cli.Seconds;
import dev.interlock.diagnosis.internal.attach.Target;
import dev.interlock.diagnosis.report.ReportText;
import dev.interlock.internal.Text;
import dev.interlock.watchdog.internal.bundle.BundleStore;
import dev.interlock.watchdog.internal.bundle.Limits;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Polls a health check, and captures one bundle for each outage. */
@Command(
    name = "watch",
    header = "Polls a JVM's health check; saves evidence when it fails.",
    description = "It runs until the process ends.",
    exitCodeList = {"0:The check never failed.", ExitCode.BAD_INPUT_HELP, "3:There was a capture."},
    footer = {
      "  interlock watch http://localhost:9470/v1/health --pid 4242 --log shop.log",
      "  interlock watch http://localhost:8080/healthz --pid 4242 \\",
      "      --restart 'systemctl restart shop'"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class WatchCommand implements Callable<Integer> {
  private static final Duration CAPTURE_TIMEOUT = Duration.ofSeconds(10);

  @Spec
  private CommandSpec command;

  @Parameters(
      paramLabel = "URL",
      description = "The health check. A 5xx status or no answer is a failure.")
  private URI url;

  @Option(
      names = "--pid",
      required = true,
      paramLabel = "PID",
      description = "The JVM that serves it.")
  private long pid;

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

  @Option(names = "--no-probe", description = "Load nothing into the process; use its dumps alone.")
  private boolean noProbe;

  @Option(
      names = "--webhook",
      paramLabel = "URL",
      description = "Where to post JSON after a capture.")
  private @Nullable URI webhook;

  @Option(
      names = "--restart",
      paramLabel = "COMMAND",
      description =
          "A shell command to run after a capture. INTERLOCK_PID and INTERLOCK_BUNDLE are in its environment.")
  private @Nullable String restart;

  @Option(names = "--once", description = "Exit after the first capture.")
  private boolean once;

  @Override
  public Integer call() throws InterruptedException {
    checkOptions();
    ProcessHandle process = ProcessHandle.of(pid)
        .orElseThrow(() -> new BadInputException("there is no process " + pid));
    BundleStore store = openStore();
    warnIfNoDumpIsPossible();
    Web web = new Web();
    Instant started = process.info().startInstant().orElseGet(Instant::now);
    HealthCheck check = new HealthCheck(web, url, timeout, started.plus(startUp));
    say("Watching " + Web.shown(url) + " of process " + pid);
    int exitCode = ExitCode.CLEAN;
    for (long failed = 0; isRunning(process); Thread.sleep(interval.toMillis())) {
      Optional<String> problem = check.poll();
      if (problem.isEmpty() && failed > 0) {
        say("Healthy again");
      }
      failed = problem.isEmpty() ? 0 : failed + 1;
      if (problem.isPresent() && failed <= failures) {
        say("Failure " + failed + " of " + failures + ": " + problem.get());
      }
      if (problem.isPresent() && failed == failures && isRunning(process)) {
        respond(web, store, check, problem.get());
        exitCode = ExitCode.FINDINGS;
        if (once) {
          return exitCode;
        }
      }
    }
    say("Process " + pid + " has ended");
    return exitCode;
  }

  private void respond(Web web, BundleStore store, HealthCheck check, String problem)
      throws InterruptedException {
    Evidence evidence = new Evidence(
        new Evidence.Sources(
            pid,
            url,
            metrics != null ? metrics : url.resolve("/metrics"),
            log,
            !noProbe,
            CAPTURE_TIMEOUT,
            patience),
        web,
        "The health check at " + Web.shown(url) + " failed: " + problem + ".");
    Actions actions = new Actions(pid, save(evidence, store), this::say);
    if (webhook != null) {
      actions.post(web, webhook, evidence.report(), problem);
    }
    if (restart == null) {
      return;
    }
    if (check.wasReached() || !evidence.report().findings().isEmpty()) {
      actions.restart(restart);
    } else {
      say(
          "Not restarting: no hang was found, and nothing has ever listened at the URL. Is it right?");
    }
  }

  /** The report is printed too, so that the journal has it even when the disk is full. */
  private @Nullable Path save(Evidence evidence, BundleStore store) {
    Path bundle = null;
    String outcome;
    try {
      bundle = evidence.saveIn(store);
      outcome = "Bundle: " + bundle;
    } catch (IOException failure) {
      outcome = "No bundle could be written in " + bundles + ": " + failure;
    }
    command.commandLine().getOut().print(ReportText.of(evidence.report()));
    say(outcome);
    return bundle;
  }

  private void checkOptions() {
    requireHttp("URL", url);
    requireHttp("--metrics", metrics);
    requireHttp("--webhook", webhook);
    if (failures < 1 || keep < 1) {
      throw new BadInputException("--failures and --keep must be at least 1");
    }
  }

  private static void requireHttp(String what, @Nullable URI given) {
    if (given == null) {
      return;
    }
    if (given.getHost() == null
        || given.getPort() > 65_535
        || !String.valueOf(given.getScheme()).matches("(?i)https?")) {
      throw new BadInputException(what + " must be like http://localhost:9470/path");
    }
  }

  /** A directory that cannot be written to is refused now, not at the hang. */
  private BundleStore openStore() {
    BundleStore store = new BundleStore(bundles, new Limits(keep, Limits.DEFAULT.bytes()));
    try {
      store.begin().close();
      return store;
    } catch (IOException failure) {
      throw new BadInputException("cannot write bundles in " + bundles + ": " + failure, failure);
    }
  }

  private void warnIfNoDumpIsPossible() {
    try {
      Target unused = Target.of(pid, CAPTURE_TIMEOUT);
    } catch (IOException refusal) {
      say("A capture now would have no thread dump: " + refusal.getMessage());
    }
  }

  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && !new OsState(process.pid()).isZombie();
  }

  private void say(String line) {
    PrintWriter out = command.commandLine().getOut();
    out.println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + Text.printable(line));
    out.flush();
  }
}
