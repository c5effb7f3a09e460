package dev.interlock.watchdog.internal;

import dev.interlock.metrics.InterlockCollector;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.IOException;
import java.io.OutputStream;

/** The metrics in Prometheus's text format. Only this class loads the Prometheus client. */
public final class Scrape {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private Scrape() {}

  public static void write(String prefix, OutputStream out) throws IOException {
    PrometheusTextFormatWriter.create().write(out, new InterlockCollector(prefix).collect());
  }
}
