package dev.interlock.cli.run;

import dev.interlock.cli.BadInputException;
import dev.interlock.cli.BaselineOptions;
import dev.interlock.cli.ExitCode;
import dev.interlock.cli.ReportOutput;
import dev.interlock.cli.terminal.Highlighting;
import dev.interlock.cli.terminal.Terminal;
import dev.interlock.diagnosis.internal.baseline.Baseline;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import dev.interlock.internal.finding.FindingText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code interlock run}. */
@Command(
    name = "run",
    header = "Runs a command; explains its hangs and predicts deadlocks.",
    customSynopsis = "@|bold interlock run|@ [OPTIONS] -- COMMAND...",
    description = "Every JVM that the command starts gets the agent, through JAVA_TOOL_OPTIONS."
        + " Input, output and signals are passed on; the report goes to standard error.",
    exitCodeList = {
      ExitCode.CLEAN_HELP,
      "2:Bad usage, no JVM loaded the agent, or an injected point did nothing.",
      ExitCode.FINDINGS_HELP,
      "other:The command's own code, which comes first unless it is 0."
    },
    footer = {
      "  interlock run -- java -jar app.jar",
      "  interlock run --stop-on-hang --baseline known.txt --out report -- mvn test",
      "  interlock run --confirm -- mvn test -Dtest=CacheTest",
      "  interlock run --inject 'shop.Cart#save@call:flush=1*panic(full)' -- mvn test"
    },
    modelTransformer = RunCommand.StopAtCommand.class)
public final class RunCommand implements Callable<Integer> {
  private static final int FRAMES_IN_NOTICE = 12;

  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec spec;

  @Mixin
  private ReportOutput output = new ReportOutput();

  @Mixin
  private BaselineOptions baseline = new BaselineOptions();

  @Mixin
  private InjectOptions injections = new InjectOptions();

  @Option(
      names = "--confirm",
      description = "Try to make each predicted deadlock happen. THE COMMAND RUNS AGAIN, perhaps"
          + " several times, with no input or output, and is killed once it deadlocks.")
  private boolean confirm;

  @Option(
      names = "--stop-on-hang",
      description = "Once a hang is captured, kill the processes that the command started.")
  private boolean stopOnHang;

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "The command and its arguments.")
  private List<String> command = new ArrayList<>();

  private final Set<Finding> announced = new HashSet<>();

  /** Leaves all that follows the command's name to the command, even without {@code --}. */
  static final class StopAtCommand implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      spec.parser().stopAtPositional(true);
      return spec;
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    injections.check();
    baseline.load(Baseline.Source.RUN);
    output.prepare();
    PrintWriter err = spec.commandLine().getErr();
    try (Signals signals = Signals.forward()) {
      Launcher launcher = new Launcher(command, signals, injections);
      Outcome first = launcher.run(stopOnHang, report -> announce(report, err));
      if (first.jvms() == 0) {
        return noJvm(first, err);
      }
      Report report = withBaseline(first.report());
      if (confirm && !signals.received()) {
        report = new Confirmation(launcher, report, first.duration()).run();
      }
      int verdict = verdict(first, output.deliverOnStandardError(report), err);
      return first.exitCode() != 0 ? first.exitCode() : verdict;
    }
  }

  private int verdict(Outcome outcome, int ofReport, PrintWriter err) {
    if (injections.explainUnmatched(err)) {
      return ExitCode.BAD_INPUT;
    }
    boolean incomplete = injections.explainUnreached(err) || outcome.unsaved();
    if (outcome.unsaved()) {
      err.println("interlock: a JVM could not save all of its findings. It was killed while writing"
          + " them, or there is no room in " + System.getProperty("java.io.tmpdir") + ".");
      err.flush();
    }
    if (outcome.stopped()) {
      // Even if the baseline accepts the hang, the command did not finish its work.
      return ExitCode.FINDINGS;
    }
    return incomplete && ofReport == ExitCode.CLEAN ? ExitCode.BAD_INPUT : ofReport;
  }

  private Report withBaseline(Report report) {
    List<String> notes = new ArrayList<>();
    Report.Builder accepted =
        report.withFindings(baseline.apply(report.findings(), notes::add)).toBuilder();
    notes.forEach(accepted::note);
    return accepted.build();
  }

  /** Shows a hang at once, since the command may never end. */
  private void announce(Report report, PrintWriter err) {
    for (Finding finding : report.findings()) {
      if (finding.kind().isHang()
          && finding.status() == Status.OCCURRED
          && announced.add(finding)) {
        String text = FindingText.of(finding, FRAMES_IN_NOTICE);
        err.println("interlock: " + Highlighting.ofFinding(text, Terminal.ERR));
      }
    }
    err.flush();
    output.directory().ifPresent(directory -> {
      try {
        ReportFiles.write(report, directory);
      } catch (IOException failure) {
        err.println(
            "interlock: cannot write the report yet: " + Text.printable(failure.toString()));
      }
    });
  }

  private static int noJvm(Outcome outcome, PrintWriter err) {
    String problem = "no JVM loaded the agent, so nothing was checked. The command must start a JVM"
        + " of JDK 17 or later itself, not use a daemon or a container, and must pass"
        + " JAVA_TOOL_OPTIONS on to it.";
    if (outcome.exitCode() == 0) {
      throw new BadInputException(problem);
    }
    err.println("interlock: " + problem);
    err.flush();
    return outcome.exitCode();
  }
}
