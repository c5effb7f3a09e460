package dev.interlock.benchmarks.metrics;

import dev.interlock.benchmarks.harness.Jmh;
import dev.interlock.benchmarks.harness.Program;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.benchmarks.metrics.ScrapeBenchmark.Route;
import java.util.Locale;

/** The rows of a scrape. */
public final class ScrapeRows {
  private static final int FEW = 20;
  private static final int MANY = 2000;
  private static final String TIMERS = "Micrometer's timers";

  public static final Section SECTION = Section.of(
      "scrape",
      scrape("The collector", Route.CLIENT, FEW, "the client's histograms"),
      scrape("The collector", Route.CLIENT, MANY, "the client's histograms"),
      scrape("The watchdog's `/metrics`", Route.HTTP, FEW, "the client's server"),
      scrape("The watchdog's `/metrics`", Route.HTTP, MANY, "the client's server"),
      scrape("Through Micrometer", Route.MICROMETER, FEW, TIMERS),
      scrape("Through Micrometer", Route.MICROMETER, MANY, TIMERS),
      binding("Binding to Micrometer and closing", "seconds", Unit.SECONDS),
      binding("Heap that Micrometer keeps", "heap", Unit.MEGABYTES));

  private ScrapeRows() {}

  private static Row scrape(String title, Route route, int locks, String peer) {
    Jmh scrape = Jmh.of(ScrapeBenchmark.class, "scrape").with("route", route).with("locks", locks);
    return Row.of(sized(title, locks), scrape.with("interlock", true).time(Unit.MILLISECONDS))
        .beside(peer, scrape.with("interlock", false).time(Unit.MILLISECONDS));
  }

  private static Row binding(String title, String name, Unit unit) {
    return Row.of(sized(title, MANY), Program.of(Binding.class, true, MANY).figure(name, unit))
        .beside(TIMERS, Program.of(Binding.class, false, MANY).figure(name, unit));
  }

  private static String sized(String title, int locks) {
    return String.format(Locale.ROOT, "%s, %,d locks", title, locks);
  }
}
