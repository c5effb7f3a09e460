package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.internal.Log;
import dev.interlock.internal.Text;
import dev.interlock.watchdog.internal.bundle.BundleStore;
import dev.interlock.watchdog.internal.bundle.Draft;
import dev.interlock.watchdog.internal.bundle.Limits;
import dev.interlock.watchdog.internal.bundle.OwnJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;

/**
 * Writes the bundles of this JVM, one at a time. A bundle shows every hang that lasts, so hangs
 * that begin while one is waiting to be written share it, and a storm of them costs no more.
 */
final class Captures {
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

  private final Path directory;
  private final Limits limits;
  private final String metricsPrefix;
  private final Listeners listeners;
  private final ExecutorService writer;

  Captures(Path directory, Settings settings, Listeners listeners, Crew crew) {
    this.directory = directory;
    this.listeners = listeners;
    limits = settings.bundleLimits;
    metricsPrefix = settings.metricsPrefix;
    writer = crew.serial("bundle", 1);
  }

  void request(Watcher watcher) {
    try {
      writer.execute(() -> capture(watcher));
    } catch (RejectedExecutionException oneIsWaiting) {
      // That one will show this hang too.
    }
  }

  /** Waits a while for the bundles that were asked for, and takes no more requests. */
  void finish() {
    Crew.finish(writer, TIME_TO_FINISH);
  }

  private void capture(Watcher watcher) {
    try (Draft draft = new BundleStore(directory, limits).begin()) {
      Report report = watcher.reportWithStacks();
      draft.addReport(report);
      draft.add("metrics.txt", out -> Scrape.write(metricsPrefix, out));
      OwnJvm.addTo(draft);
      Path bundle = draft.publish();
      Log.warn("The evidence of the hang is in " + Text.printable(bundle.toString()));
      listeners.tell(listener -> listener.captured(bundle));
    } catch (IOException | RuntimeException | Error failure) {
      Log.warn("No bundle could be written in " + Text.printable(directory.toString()) + ": "
          + Failures.describe(failure));
    }
  }
}
