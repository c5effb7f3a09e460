package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.report.LockRow;
import dev.interlock.diagnosis.report.OrderEdge;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.internal.lock.Histogram;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LockSeries;
import dev.interlock.metrics.internal.Readings;

/** Puts what the locks have measured and learned into a report. */
final class LockTable {
  private LockTable() {}

  static void addTo(Report.Builder report) {
    for (LockSeries series : Readings.take().series()) {
      long count = Math.max(series.waits().count(), series.holds().count());
      if (count > 0) {
        report.lock(new LockRow(
            series.lock(),
            series.site(),
            series.mode().id(),
            count,
            series.waits().sumNanos() / 1e9,
            p99(series.waits()),
            series.holds().sumNanos() / 1e9,
            p99(series.holds())));
      }
    }
    LockInspector.orderEdges()
        .forEach(edge -> report.orderEdge(new OrderEdge(edge.held(), edge.wanted(), edge.site())));
  }

  /** Returns the bound of the bucket that holds the 99th percentile; past the last, the maximum. */
  static double p99(Histogram.Values values) {
    long count = values.count();
    long rest = count - count / 100;
    for (int bucket = 0; count > 0 && bucket < Histogram.BOUNDS.size(); bucket++) {
      rest -= values.counts().get(bucket);
      if (rest <= 0) {
        return Histogram.BOUNDS.get(bucket);
      }
    }
    return values.maxNanos() / 1e9;
  }
}
