package dev.interlock.cli.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.diagnosis.internal.attach.Examination;
import dev.interlock.diagnosis.internal.attach.Target;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Participant;
import dev.interlock.watchdog.internal.bundle.BundleStore;
import dev.interlock.watchdog.internal.bundle.Draft;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What can be learned of a failing process from outside. Every step has a time limit, and one that
 * fails costs only its own file. The steps that need nothing of the JVM come first.
 */
final class Evidence {
  private static final int LOG_TAIL_BYTES = 256 << 10;

  /**
   * Where to look.
   *
   * @param timeout for each answer of the process
   * @param patience how long a wait must last to be a stall
   */
  record Sources(
      long pid,
      URI health,
      URI metrics,
      @Nullable Path log,
      boolean mayProbe,
      Duration timeout,
      Duration patience) {}

  private interface Step {
    byte[] take() throws IOException, InterruptedException;
  }

  private final Sources sources;
  private final Web web;
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final Map<String, String> omitted = new LinkedHashMap<>();
  private final Report report;

  /** Gathers everything now. */
  Evidence(Sources sources, Web web, String outage) throws InterruptedException {
    this.sources = sources;
    this.web = web;
    OsState os = new OsState(sources.pid);
    keep("os-threads.tsv", () -> os.threads().getBytes(UTF_8));
    keep("os.txt", () -> os.facts().getBytes(UTF_8));
    Path log = sources.log;
    if (log != null) {
      keep("log-tail.txt", () -> tail(log));
    }
    keep("metrics.txt", () -> fetch(sources.metrics));
    Report.Builder builder = Report.builder("process " + sources.pid).note(outage);
    Report own = ownReport();
    Report outside = examine();
    List<Finding> onlyOwn = own.findings().stream()
        .filter(finding -> outside.findings().stream().noneMatch(seen -> isSame(seen, finding)))
        .toList();
    report = builder.include(outside).include(own.withFindings(onlyOwn)).build();
  }

  /** The two sides word one hang differently, and each sees hangs that the other cannot. */
  private static boolean isSame(Finding one, Finding other) {
    return one.kind() == other.kind() && !Collections.disjoint(names(one), names(other));
  }

  private static List<String> names(Finding finding) {
    return finding.threads().stream().map(Participant::name).toList();
  }

  Report report() {
    return report;
  }

  /** Writes a bundle, and returns its path. */
  Path saveIn(BundleStore store) throws IOException {
    try (Draft draft = store.begin()) {
      draft.addReport(report);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        draft.add(file.getKey(), out -> out.write(file.getValue()));
      }
      omitted.forEach(draft::omit);
      return draft.publish();
    }
  }

  private Report examine() throws InterruptedException {
    try {
      Target target = Target.of(sources.pid, sources.timeout);
      String dump = target.threadDump(true);
      files.put("threads.txt", dump.getBytes(UTF_8));
      try {
        return Examination.of(target, dump, sources.patience, sources.mayProbe);
      } finally {
        keep("jvm.txt", () -> target.command("VM.version").getBytes(UTF_8));
        keep("threads.json", () -> target.jsonThreadDump().getBytes(UTF_8));
      }
    } catch (IOException failure) {
      if (!files.containsKey("threads.txt")) {
        omitted.put("threads.txt", String.valueOf(failure.getMessage()));
      }
      return Report.builder("")
          .notCovered("The JVM's threads: " + failure.getMessage())
          .build();
    }
  }

  /** Returns what the process's own watchdog says, if that is what the health check belongs to. */
  private Report ownReport() throws InterruptedException {
    try {
      if (sources.health.getPath().endsWith("/v1/health")) {
        byte[] json = fetch(sources.health.resolve("findings"));
        return ReportJson.read(new ByteArrayInputStream(json), "/v1/findings");
      }
      return Report.builder("").build();
    } catch (IOException failure) {
      return Report.builder("")
          .notCovered("The watchdog's findings: " + failure.getMessage())
          .build();
    }
  }

  private void keep(String name, Step step) throws InterruptedException {
    try {
      files.put(name, step.take());
    } catch (IOException failure) {
      omitted.put(name, failure.toString());
    }
  }

  private byte[] fetch(URI url) throws IOException, InterruptedException {
    Web.Answer answer = web.get(url, sources.timeout);
    if (!answer.isSuccess()) {
      throw new IOException(Web.shown(url) + " answers " + answer.status());
    }
    return answer.body().toByteArray();
  }

  private static byte[] tail(Path log) throws IOException {
    if (!Files.isRegularFile(log)) { // Opening a pipe could block.
      throw new IOException(log + " is not a file");
    }
    try (InputStream in = Files.newInputStream(log)) {
      long unusedSkipped = in.skip(Math.max(0, Files.size(log) - LOG_TAIL_BYTES));
      return in.readNBytes(LOG_TAIL_BYTES);
    }
  }
}
