package dev.interlock.benchmarks.runner;

import dev.interlock.benchmarks.Sections;
import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.Jdk;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command. It runs at the root of the checkout, after {@code benchmarks/run} has built. */
@Command(
    name = "benchmarks/run",
    description =
        "Measures Interlock beside its peers, and prints the tables of docs/performance.md.",
    footer = {
      "",
      "The exit code is 1 if a row could not be measured. A missed target is marked, and is no failure.",
      "",
      "Examples:",
      "  benchmarks/run                       the default sections, on this JDK",
      "  benchmarks/run --both --all --write  the whole page",
      "  benchmarks/run --write locks/guard   a few rows again"
    })
public final class Main implements Callable<Integer> {
  private static final Path PAGE = Path.of("docs/performance.md");
  private static final Duration SECTION_LIMIT = Duration.ofHours(1);

  @Option(
      names = "--both",
      description =
          "Runs on JDK 17 and 25. JDK17_HOME and JDK25_HOME name them, if they are not in /usr/lib/jvm.")
  private boolean both;

  @Option(
      names = "--all",
      description = "Adds the slow sections, which otherwise run only when named.")
  private boolean all;

  @Option(
      names = "--write",
      description = "Merges what is measured into the page, after each section.")
  private boolean write;

  @Option(names = "--smoke", description = "Runs everything briefly. The figures mean nothing.")
  private boolean smoke;

  @Option(
      names = "--list",
      description =
          "Lists the rows and measures nothing. With --write, drops from the page the rows that are no longer declared.")
  private boolean list;

  @SuppressWarnings("UnusedVariable") // Picocli reads it.
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this.")
  private boolean help;

  @Parameters(
      paramLabel = "SECTION[/TEXT]",
      description = "A section, or those of its rows that contain the text.")
  private List<String> terms = new ArrayList<>();

  private final Results results = new Results(Sections.ALL);
  private final List<String> failures = new ArrayList<>();

  public static void main(String[] arguments) {
    Runtime.getRuntime().addShutdownHook(new Thread(Main::endDescendants));
    System.exit(new CommandLine(new Main())
        .setExecutionExceptionHandler((failure, line, parsed) -> {
          line.getErr().println("benchmarks/run: " + failure.getMessage());
          return CommandLine.ExitCode.USAGE;
        })
        .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Filter filter = new Filter(terms, all || list);
    refuseBadUsage(filter);
    save(); // A page that cannot take the results is found now, not after the first section.
    if (list) {
      list(filter);
      return 0;
    }
    List<Jdk> jdks = both ? List.of(Jdk.find(17), Jdk.find(25)) : List.of(Jdk.current());
    List<Section> chosen = Sections.ALL.stream()
        .filter(section -> !filter.rowsOf(section).isEmpty())
        .toList();
    for (Section section : chosen) {
      for (Jdk jdk : jdks) {
        System.err.printf(
            "[%d/%d] %s, on JDK %d%n",
            chosen.indexOf(section) + 1, chosen.size(), section.name(), jdk.feature());
        measure(section, jdk, filter.rowsOf(section).size() == section.rows().size());
        save();
      }
    }
    String tables = results.text();
    System.out.println(tables);
    System.out.println("Rows with a missed target: "
        + tables.lines().filter(line -> line.contains(Row.MISSED)).count());
    failures.forEach(
        where -> System.err.println("Some rows FAILED, and keep any earlier figure: " + where));
    return failures.isEmpty() ? 0 : 1;
  }

  private void refuseBadUsage(Filter filter) {
    if (smoke && write) {
      throw new IllegalArgumentException(
          "The figures of --smoke mean nothing, so --write refuses them.");
    }
    List<String> unmatched = filter.unmatched(Sections.ALL);
    if (!unmatched.isEmpty()) {
      throw new IllegalArgumentException("No row matches " + unmatched + ". The sections are "
          + Sections.ALL.stream().map(Section::name).toList() + ", and --list shows their rows.");
    }
  }

  private static void list(Filter filter) {
    for (Section section : Sections.ALL) {
      for (Row row : filter.rowsOf(section)) {
        System.out.println(section.name() + "/" + Filter.title(row)
            + (section.byDefault() ? "" : " (on request)"));
      }
    }
  }

  private void measure(Section section, Jdk jdk, boolean whole)
      throws IOException, InterruptedException {
    Path folder = Workspace.emptyFolder("tables");
    long start = System.nanoTime();
    Process measurer = measurer(section, jdk, folder).start();
    if (!measurer.waitFor(SECTION_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
      endDescendants();
    }
    if (measurer.waitFor() != 0) {
      failures.add(section.name() + ", on JDK " + jdk.feature());
    } else if (whole) {
      long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
      results
          .table(Results.DURATIONS)
          .put(Results.durationHeading(section), jdk.feature(), seconds + " s");
    }
    for (String name : List.of(Results.MACHINE, section.name())) {
      if (Files.exists(folder.resolve(name))) {
        results.table(name).read(Files.readString(folder.resolve(name)));
      }
    }
  }

  private ProcessBuilder measurer(Section section, Jdk jdk, Path folder) {
    ProcessBuilder builder = new ProcessBuilder(
        jdk.tool("java"),
        "-cp",
        System.getProperty("java.class.path"),
        Measurer.class.getName(),
        folder.toString(),
        section.name());
    if (jdk.feature() >= 24) {
      builder.command().add(1, "--sun-misc-unsafe-memory-access=allow"); // Or each JMH fork warns.
    }
    builder.command().addAll(terms);
    builder.environment().put("JAVA_HOME", jdk.home().toString());
    builder.environment().put(Effort.SMOKE, String.valueOf(smoke));
    return builder.inheritIO();
  }

  private void save() throws IOException {
    if (write) {
      Files.writeString(PAGE, results.mergeInto(Files.readString(PAGE)));
    }
  }

  private static void endDescendants() {
    ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
  }
}
