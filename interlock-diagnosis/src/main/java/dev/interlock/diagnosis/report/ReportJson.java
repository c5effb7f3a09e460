package dev.interlock.diagnosis.report;

import dev.interlock.diagnosis.report.internal.JsonReader;
import dev.interlock.diagnosis.report.internal.JsonWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A report as {@code findings.json}. What is written reads back equal. */
public final class ReportJson {
  /** The version of the format. Fields may be added without changing it. */
  public static final int FORMAT = 1;

  private ReportJson() {}

  /** Writes the report in UTF-8, and leaves the stream open. */
  public static void write(Report report, OutputStream out) throws IOException {
    JsonWriter.write(report, out);
  }

  /**
   * Reads a file.
   *
   * @throws IOException with the file's name and the cause, if it is no report of this format
   */
  public static Report read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString());
    }
  }

  /**
   * Reads a stream.
   *
   * @param source names the stream in an error
   * @throws IOException with the cause, if it is no report of this format
   */
  public static Report read(InputStream in, String source) throws IOException {
    return JsonReader.read(in, source);
  }
}
