package dev.interlock.agent.internal;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** A place where this JVM's report is kept up to date. */
interface Destination {
  /** Called once, a moment after the start. */
  default void introduce() throws IOException {}

  /** Replaces the report; {@code hung} says that it holds a hang which lasts. */
  void save(Report report, boolean hung) throws IOException;

  /** A folder for people, made only if there is a finding. */
  final class Folder implements Destination {
    private final File parent;
    private final long startMillis = System.currentTimeMillis();

    Folder(File parent) {
      this.parent = parent;
    }

    @Override
    public void save(Report report, boolean hung) throws IOException {
      // Pids repeat, above all in containers.
      Path folder = parent.toPath().resolve(ProcessHandle.current().pid() + "-" + startMillis);
      if (!report.findings().isEmpty() || Files.exists(folder)) {
        ReportFiles.write(report, folder);
      }
    }
  }

  /** The {@link RunFolder} of a command. */
  final class Run implements Destination {
    private final String stem;

    Run(File folder) throws IOException {
      long name = System.nanoTime();
      while (!new File(folder, Long.toHexString(name) + RunFolder.STARTED).createNewFile()) {
        name++;
      }
      stem = new File(folder, Long.toHexString(name)).getPath();
    }

    @Override
    public void introduce() throws IOException {
      ProcessHandle self = ProcessHandle.current();
      long start = self.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
      Files.writeString(Path.of(stem + RunFolder.STARTED), self.pid() + " " + start);
    }

    @Override
    public void save(Report report, boolean hung) throws IOException {
      ReportFiles.writeJson(report, Path.of(stem + RunFolder.REPORT));
      if (hung) {
        Files.writeString(Path.of(stem + RunFolder.HUNG), "");
      }
    }
  }
}
