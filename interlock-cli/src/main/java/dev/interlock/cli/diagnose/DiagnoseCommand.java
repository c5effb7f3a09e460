package dev.interlock.cli.diagnose;

import dev.interlock.cli.BadInputException;
import dev.interlock.cli.ExitCode;
import dev.interlock.cli.ReportOutput;
import dev.interlock.cli.Seconds;
import dev.interlock.cli.terminal.Progress;
import dev.interlock.cli.terminal.Terminal;
import dev.interlock.diagnosis.internal.attach.Examination;
import dev.interlock.diagnosis.internal.attach.Target;
import dev.interlock.diagnosis.internal.dump.DumpSeries;
import dev.interlock.diagnosis.report.Report;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Explains a live JVM or a saved thread dump. */
@Command(
    name = "diagnose",
    header = "Explains why a live JVM, or the one in a thread dump, hangs.",
    description = "The JVM need not have been started with Interlock.",
    exitCodeList = {ExitCode.CLEAN_HELP, ExitCode.BAD_INPUT_HELP, ExitCode.FINDINGS_HELP},
    footer = {
      "  interlock diagnose 4242 --out hang-report",
      "  interlock diagnose threads.txt",
      "  journalctl -u shop | interlock diagnose"
    })
public final class DiagnoseCommand implements Callable<Integer> {

  @Parameters(
      arity = "0..1",
      paramLabel = "PID|FILE",
      description =
          "A process id, or a file that holds thread dumps. With - or nothing, standard input. Write ./123 for a file named by a number.")
  private @Nullable String subject;

  @Option(
      names = "--no-probe",
      description =
          "Load nothing into the process, and use its thread dumps alone. They show fewer owners.")
  private boolean noProbe;

  @Option(
      names = "--watch",
      converter = Seconds.class,
      paramLabel = "SECONDS",
      description = "How long a wait must last to be a stall (default: 5).")
  private Duration patience = Duration.ofSeconds(5);

  @Option(
      names = "--timeout",
      converter = Seconds.class,
      paramLabel = "SECONDS",
      description = "How long to wait for each answer of the process (default: 10).")
  private Duration timeout = Duration.ofSeconds(10);

  @Mixin
  private final ReportOutput output = new ReportOutput();

  @Override
  public Integer call() throws InterruptedException {
    output.prepare();

    if (subject == null || subject.equals("-")) {
      return output.deliver(explainStandardInput());
    }
    return output.deliver(
        subject.matches("[0-9]{1,18}")
            ? explainProcess(Long.parseLong(subject))
            : explainFile(subject));
  }

  private Report explainStandardInput() {
    if (subject == null && Terminal.IN.isPresent()) {
      System.err.println(
          "Paste a thread dump and press Ctrl-D, or give a process id or a file instead.");
    }
    return explain("standard input", System.in);
  }

  private Report explainProcess(long pid) throws InterruptedException {

    try (Progress progress = Progress.show("Watching process " + pid)) {
      return Examination.of(Target.of(pid, timeout), patience, !noProbe);
    } catch (IOException failure) {
      String hint = Files.isRegularFile(Path.of(Long.toString(pid)))
          ? "; for the file of that name, write ./" + pid
          : "";
      throw new BadInputException(failure.getMessage() + hint, failure);
    }
  }

  private static Report explainFile(String name) {
    try (InputStream file = Files.newInputStream(Path.of(name))) {
      return explain(name, file);
    } catch (NoSuchFileException absent) {
      throw new BadInputException("there is no file " + name, absent);
    } catch (AccessDeniedException denied) {
      throw new BadInputException("cannot read " + name + ": permission denied", denied);
    } catch (IOException | InvalidPathException failure) {
      throw new BadInputException("cannot read " + name + ": " + failure.getMessage(), failure);
    }
  }

  private static Report explain(String name, InputStream bytes) {
    try {
      return DumpSeries.explain(bytes)
          .orElseThrow(
              () -> new BadInputException(
                  name
                      + " is not a thread dump: expected the output of jstack, kill -3, jcmd, ThreadInfo or Spring's actuator, as uncompressed text"))
          .report(name)
          .build();
    } catch (IOException failure) {
      throw new BadInputException("cannot read " + name + ": " + failure.getMessage(), failure);
    } catch (OutOfMemoryError full) {
      throw new BadInputException(
          name + " does not fit in the heap; give more with INTERLOCK_OPTS=-Xmx4g", full);
    }
  }
}
