package dev.interlock.diagnosis.report;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Saves a report. Each file is replaced in one step, so that a reader never sees half of one. */
public final class ReportFiles {
  /** The name of the file for programs. */
  public static final String JSON = "findings.json";

  /** The name of the file for people. */
  public static final String HTML = "report.html";

  private interface View {
    void write(Report report, OutputStream out) throws IOException;
  }

  private ReportFiles() {}

  /** Writes both files into {@code directory}, which is made if need be. */
  public static void write(Report report, Path directory) throws IOException {
    if (!Files.isDirectory(directory)) { // On JDK 17, createDirectories refuses a link to one.
      Files.createDirectories(directory);
    }
    writeJson(report, directory.resolve(JSON));
    replace(directory.resolve(HTML), report, ReportHtml::write);
  }

  /** Writes the JSON alone, under any name. */
  public static void writeJson(Report report, Path file) throws IOException {
    replace(file, report, ReportJson::write);
  }

  private static void replace(Path file, Report report, View view) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = file.resolveSibling("." + unique + ".tmp");
    try {
      try (OutputStream out =
          new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
        view.write(report, out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
