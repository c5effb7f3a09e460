package dev.interlock.diagnosis.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.diagnosis.report.internal.templates.JtereportGenerated;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.WriterOutput;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;

/** A report as one page that needs no other file and no network. */
public final class ReportHtml {
  private ReportHtml() {}

  /** Writes the page in UTF-8, and leaves the stream open. */
  @SuppressWarnings("NullAway") // The generated template takes null for no interceptor.
  public static void write(Report report, OutputStream out) throws IOException {
    Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    try {
      JtereportGenerated.render(
          new OwaspHtmlTemplateOutput(new WriterOutput(writer)), null, report);
    } catch (UncheckedIOException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
    writer.flush();
  }
}
