package dev.interlock.benchmarks.watchdog;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.ReportFiles;
import dev.interlock.finding.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Times a report of many threads: writing it, and headless Chromium from its start to a screenshot.
 * It is the worst case, in which no two of the 40-frame stacks are alike. Arguments: a directory,
 * and numbers of threads.
 */
public final class PageCost {
  private static final int DEPTH = 40;
  private static final int DISTINCT_FRAMES = 20_000;

  private PageCost() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path directory = Path.of(arguments[0]).toAbsolutePath();
    for (String threads : List.of(arguments).subList(1, arguments.length)) {
      Report report = report(Integer.parseInt(threads));
      long start = System.nanoTime();
      ReportFiles.write(report, directory);
      double writing = (System.nanoTime() - start) / 1e9;
      Path page = directory.resolve(ReportFiles.HTML);
      double median =
          Stream.of(open(page), open(page), open(page)).sorted().toList().get(1);
      System.out.printf(
          "%7s threads: both files written in %.2f s; the page, %.1f MB, is drawn in %.2f s%n",
          threads, writing, Files.size(page) / 1e6, median);
    }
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

  private static double open(Path page) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(
        "chromium",
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--user-data-dir=" + page.resolveSibling("profile"),
        "--screenshot=" + page.resolveSibling("page.png"),
        page.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    long start = System.nanoTime();
    Process browser = new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
    if (browser.waitFor() != 0) {
      throw new IOException("Chromium exited with " + browser.exitValue());
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
