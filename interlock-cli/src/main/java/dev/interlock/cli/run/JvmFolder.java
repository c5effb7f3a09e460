package dev.interlock.cli.run;

import dev.interlock.agent.internal.RunFolder;
import dev.interlock.cli.BadInputException;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The command's side of a {@link RunFolder}: private to the user, and deleted when closed. */
final class JvmFolder implements AutoCloseable {
  private final Path path;
  private final String subject;
  private long latestHang;

  JvmFolder(String subject) {
    this.subject = subject;
    try {
      path = Files.createTempDirectory("interlock-run-").toAbsolutePath();
    } catch (IOException failure) {
      throw new BadInputException("cannot make a temporary directory: " + failure, failure);
    }
  }

  Path path() {
    return path;
  }

  Path copyOf(Path file) throws IOException {
    return Files.copy(file, path.resolve(file.getFileName()));
  }

  Path emptyFile() throws IOException {
    return Files.createFile(path.resolve("empty"));
  }

  /** Tells the JVMs which predictions to confirm. */
  void ask(List<Finding> predictions) throws IOException {
    ReportFiles.writeJson(
        Report.builder(subject).findings(predictions).build(), path.resolve(RunFolder.PREDICTIONS));
  }

  int jvms() {
    return files(RunFolder.STARTED).size();
  }

  boolean lacksFindings() {
    return !files(RunFolder.UNSAVED).isEmpty();
  }

  /** Returns whether, since the last call, a JVM has saved a report with a hang that lasts. */
  boolean hasNewHang() {
    long before = latestHang;
    files(RunFolder.HUNG).forEach(file -> latestHang = Math.max(latestHang, file.lastModified()));
    return latestHang > before;
  }

  /** Returns what all the JVMs have saved so far. */
  Report report() {
    List<Report> reports = new ArrayList<>();
    for (File file : files(RunFolder.REPORT)) {
      try {
        reports.add(ReportJson.read(file.toPath()));
      } catch (IOException failure) {
        throw new BadInputException("cannot read the report of a JVM: " + failure, failure);
      }
    }
    return Report.merge(subject, reports);
  }

  /** Returns the JVMs that still run, even those whose parent has gone. */
  List<ProcessHandle> processes() {
    return files(RunFolder.STARTED).stream()
        .map(JvmFolder::process)
        .flatMap(Optional::stream)
        .toList();
  }

  /** The start time guards against a pid that was reused, or is from another namespace. */
  private static Optional<ProcessHandle> process(File introduction) {
    try {
      String[] fields = Files.readString(introduction.toPath()).split(" ", 2);
      if (fields.length < 2) {
        return Optional.empty();
      }
      Optional<Instant> start = Optional.of(Instant.ofEpochMilli(Long.parseLong(fields[1])));
      return ProcessHandle.of(Long.parseLong(fields[0]))
          .filter(process -> process.info().startInstant().equals(start));
    } catch (IOException | NumberFormatException halfWritten) {
      return Optional.empty();
    }
  }

  private List<File> files(String ending) {
    File[] found = path.toFile().listFiles((folder, name) -> name.endsWith(ending));
    return found == null ? List.of() : Arrays.stream(found).sorted().toList();
  }

  /** A JVM that outlives the command may be adding a file, and then the folder stays. */
  @Override
  public void close() {
    files("").forEach(File::delete);
    path.toFile().delete();
  }
}
