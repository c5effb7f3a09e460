package dev.interlock.diagnosis.report;

import dev.interlock.internal.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves a report. Each file is replaced in one step, so that a reader never sees half of one. */
public final class ReportFiles {
  /** The name of the file for programs. */
  public static final String JSON = "findings.json";

  /** The name of the file for people. */
  public static final String HTML = "report.html";

  private ReportFiles() {}

  /** Writes both files into {@code directory}, which is made if need be. */
  public static void write(Report report, Path directory) throws IOException {
    if (!Files.isDirectory(directory)) { // On JDK 17, createDirectories refuses a link to one.
      Files.createDirectories(directory);
    }
    writeJson(report, directory.resolve(JSON));
    AtomicFile.replace(directory.resolve(HTML), out -> ReportHtml.write(report, out));
  }

  /** Writes the JSON alone, under any name. */
  public static void writeJson(Report report, Path file) throws IOException {
    AtomicFile.replace(file, out -> ReportJson.write(report, out));
  }
}
