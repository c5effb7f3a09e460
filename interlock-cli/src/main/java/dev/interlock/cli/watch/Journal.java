package dev.interlock.cli.watch;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportText;
import dev.interlock.internal.Text;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** What the command prints: a dated line for each event, and the report of each capture. */
final class Journal {
  private final PrintWriter out;

  Journal(PrintWriter out) {
    this.out = out;
  }

  void say(String line) {
    out.println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + Text.printable(line));
    out.flush();
  }

  void show(Report report) {
    out.print(ReportText.of(report));
  }
}
