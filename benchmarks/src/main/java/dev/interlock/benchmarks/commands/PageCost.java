package dev.interlock.benchmarks.commands;

import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.finding.Location;
import dev.interlock.testing.Child;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Times a report of many threads: writing it, and headless Chromium from its start to a screenshot.
 * It is the worst case, in which no two of the 40-frame stacks are alike.
 */
final class PageCost {
  private static final int DEPTH = 40;
  private static final int DISTINCT_FRAMES = 20_000;

  private PageCost() {}

  static Map<String, Double> measure() throws Exception {
    Path small = Workspace.emptyFolder("small-page");
    Path large = Workspace.emptyFolder("large-page");
    Report report = report(Effort.pick(10_000, 100));
    Map<String, Double> times = new HashMap<>();
    times.put("write", Stopwatch.seconds(() -> ReportFiles.write(report, large)));
    ReportFiles.write(report(1), small);
    times.putAll(new Stopwatch()
        .add("small", chromium(small), 0, "page.png")
        .add("large", chromium(large), 0, "page.png")
        .medians(3));
    return times;
  }

  private static Report report(int threads) {
    Random random = new Random(1);
    List<Location> frames = new ArrayList<>();
    for (int i = 0; i < DISTINCT_FRAMES; i++) {
      String owner = i % 3 == 0 ? "com.example.shop.orders.Step" : "org.apache.catalina.core.Valve";
      frames.add(new Location(owner + i, "invoke", "Source" + i + ".java", i % 900));
    }
    Report.Builder report = Report.builder("benchmark").threadCount(threads);
    for (int i = 0; i < threads; i++) {
      List<Location> stack =
          random.ints(DEPTH, 0, frames.size()).mapToObj(frames::get).toList();
      report.thread("http-worker-" + i, "WAITING", stack);
    }
    return report.build();
  }

  private static Child chromium(Path folder) {
    Path page = folder.resolve(ReportFiles.HTML);
    List<String> command = new ArrayList<>(List.of(
        "chromium",
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--user-data-dir=" + page.resolveSibling("profile"),
        "--screenshot=" + page.resolveSibling("page.png"),
        page.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    return Child.of(command);
  }
}
