package dev.interlock.cli.check;

import dev.interlock.check.Checker;
import dev.interlock.check.Sarif;
import dev.interlock.check.Sources;
import dev.interlock.cli.BadInputException;
import dev.interlock.cli.BaselineOptions;
import dev.interlock.cli.ExitCode;
import dev.interlock.cli.ReportOutput;
import dev.interlock.cli.terminal.Progress;
import dev.interlock.diagnosis.internal.baseline.Baseline;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Applies the locking rules to class folders and jars. */
@Command(
    name = "check",
    header = "Finds locking faults in bytecode, without running it.",
    description = "With --out, it also writes findings.sarif.",
    exitCodeList = {ExitCode.CLEAN_HELP, ExitCode.BAD_INPUT_HELP, ExitCode.FINDINGS_HELP},
    footer = {
      "  interlock check target/classes",
      "  interlock check app.jar -cp 'lib/*' --tests target/test-classes --out report",
      "  interlock check app.jar --baseline interlock-baseline.txt --update-baseline"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class CheckCommand implements Callable<Integer> {
  @Spec
  private CommandSpec command;

  @Mixin
  private InputOptions input;

  @Mixin
  private ReportOutput output;

  @Mixin
  private BaselineOptions baseline;

  @Option(
      names = "--strict-package",
      paramLabel = "NAME",
      description = "Report JDK locks in this package and those below it.")
  private List<String> strictPackages = new ArrayList<>();

  @Option(
      names = "--sources",
      paramLabel = "DIR",
      split = ",",
      defaultValue = "src/main/java,src/main/kotlin,src/test/java,src/test/kotlin",
      description = "Source roots, for file:line output and SARIF. Default: Maven's and Gradle's.")
  private List<Path> sourceRoots;

  @Override
  public Integer call() {
    output.prepare();
    baseline.load(Baseline.Source.CHECK);
    Checker.Result result = check();
    Report.Builder rest = result.report().withFindings(List.of()).toBuilder();
    List<Finding> fresh = baseline.apply(result.report().findings(), rest::note);
    Report report = rest.findings(fresh).build();

    Sources sources = new Sources(Path.of(""), sourceRoots);
    output.directory().ifPresent(directory -> writeSarif(report, sources, directory));
    int exitCode = output.deliver(report);
    printLinks(fresh, sources);
    if (exitCode == ExitCode.CLEAN && !result.unreadable().isEmpty()) {
      throw new BadInputException(result.unreadable().get(0));
    }
    return exitCode;
  }

  private Checker.Result check() {
    try (Progress progress = Progress.show("Checking the classes")) {
      return Checker.check(input.inputs(), strictPackages);
    } catch (IOException failure) {
      throw new BadInputException(String.valueOf(failure.getMessage()), failure);
    }
  }

  private static void writeSarif(Report report, Sources sources, Path directory) {
    try {
      Sarif.write(report, sources, directory.resolve(Sarif.FILE));
    } catch (IOException failure) {
      throw new BadInputException("cannot write into " + directory + ": " + failure, failure);
    }
  }

  private void printLinks(List<Finding> findings, Sources sources) {
    List<String> links =
        findings.stream().flatMap(finding -> sources.line(finding).stream()).toList();
    PrintWriter out = command.commandLine().getOut();
    if (!links.isEmpty()) {
      out.println();
      links.forEach(out::println);
      out.flush();
    }
  }
}
