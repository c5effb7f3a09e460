package dev.interlock.agent.internal;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A place where this JVM's report is kept up to date. */
interface Destination {
  /** Called once, a moment after the start. */
  default void introduce() throws IOException {}

  /** Replaces the report; {@code hung} says that it holds a hang which lasts. */
  void save(Report report, boolean hung) throws IOException;

  /** A folder for people, made only if there is a finding. Stacks are for their owner alone. */
  final class Folder implements Destination {
    private final File parent;
    private @Nullable Path folder;

    Folder(File parent) {
      this.parent = parent;
    }

    @Override
    public void save(Report report, boolean hung) throws IOException {
      if (folder == null && !report.findings().isEmpty()) {
        folder = create();
      }
      if (folder != null) {
        ReportFiles.write(report, folder);
      }
    }

    /** The name has a random part, since pids repeat, above all in containers. */
    private Path create() throws IOException {
      String prefix = ProcessHandle.current().pid() + "-";
      try {
        parent.mkdirs();
        return Files.createTempDirectory(parent.toPath(), prefix);
      } catch (IOException readOnly) {
        return Files.createTempDirectory("interlock-findings-" + prefix);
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
      new File(stem + RunFolder.SAVED).createNewFile();
    }

    @Override
    public void introduce() throws IOException {
      ProcessHandle self = ProcessHandle.current();
      long start = self.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
      Files.writeString(Path.of(stem + RunFolder.STARTED), self.pid() + " " + start);
    }

    @Override
    public void save(Report report, boolean hung) throws IOException {
      // Renaming an empty file needs no room, so the command hears even of a full disk.
      if (!report.findings().isEmpty()) {
        new File(stem + RunFolder.SAVED).renameTo(new File(stem + RunFolder.UNSAVED));
      }
      ReportFiles.writeJson(report, Path.of(stem + RunFolder.REPORT));
      new File(stem + RunFolder.UNSAVED).renameTo(new File(stem + RunFolder.SAVED));
      if (hung) {
        Files.writeString(Path.of(stem + RunFolder.HUNG), "");
      }
    }
  }
}
