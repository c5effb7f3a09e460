package dev.interlock.cli;

import dev.interlock.cli.terminal.Highlighting;
import dev.interlock.cli.terminal.Terminal;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.diagnosis.report.ReportText;
import dev.interlock.internal.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --out} option, and the ending that every command with a report shares. */
public final class ReportOutput {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec command;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Also write findings.json and report.html into this directory.")
  private @Nullable Path directory;

  /** Returns where the files go, if anywhere. */
  public Optional<Path> directory() {
    return Optional.ofNullable(directory);
  }

  /** Makes the directory now, so that a bad one is refused before any long work. */
  public void prepare() {
    if (directory == null) {
      return;
    }
    try {
      if (!Files.exists(directory)) {
        Files.createDirectories(directory);
      }
    } catch (IOException failure) {
      throw new BadInputException("cannot make " + directory + ": " + failure, failure);
    }
    if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
      throw new BadInputException(directory + " is not a directory that can be written to");
    }
  }

  /** Prints the report on standard output, writes its files, and returns the exit code. */
  public int deliver(Report report) {
    return deliver(report, command.commandLine().getOut(), Terminal.OUT);
  }

  /** Does the same, for a command whose standard output is its child's. */
  public int deliverOnStandardError(Report report) {
    return deliver(report, command.commandLine().getErr(), Terminal.ERR);
  }

  private int deliver(Report report, PrintWriter out, Terminal terminal) {
    out.print(Highlighting.ofReport(ReportText.of(report), report.findings().isEmpty(), terminal));
    out.flush();
    if (directory != null) {
      prepare();
      save(report, directory);
      Path page = directory.resolve(ReportFiles.HTML).toAbsolutePath();
      out.println("\nReport: " + Text.printable(page.toString()));
      out.flush();
    }
    return report.findings().isEmpty() ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }

  private static void save(Report report, Path directory) {
    try {
      ReportFiles.write(report, directory);
    } catch (IOException failure) {
      throw new BadInputException("cannot write into " + directory + ": " + failure, failure);
    }
  }
}
