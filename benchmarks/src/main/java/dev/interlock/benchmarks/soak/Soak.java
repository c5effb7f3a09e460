package dev.interlock.benchmarks.soak;

import dev.interlock.examples.Main;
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

/**
 * Runs the example under {@code wrk}, with the agent, the watchdog and scraping on. Its first life
 * takes most of the time and shows whether the heap grows. Every life ends with {@code kill -9}
 * under load, and the next starts on the same database.
 */
@Command(
    name = "Soak",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    footer = "Exits with 0 if every check passes, 1 if any fails, and 2 on bad usage.")
public final class Soak implements Callable<Integer> {
  private static final double FIRST_LIFE = 0.8;
  private static final int FEWEST_SECONDS = 20;
  private static final int MOST_SECONDS = 36_000;

  @Option(names = "--seconds", description = "How long the load lasts in all.")
  private int seconds = 1800;

  @Option(names = "--restarts", description = "How often the service starts again after a kill.")
  private int restarts = 5;

  @Option(names = "--agent", paramLabel = "JAR", description = "The agent.")
  private Path agent = Path.of("interlock-cli/target/dist/agent/interlock-agent.jar");

  @Option(
      names = "--sabotage",
      description = "Causes one fault for each check, to show that the checks can fail.")
  private boolean sabotage;

  private final Timestamps timestamps = new Timestamps();
  private final LiveHeap heap = new LiveHeap();
  private final Notes notes = new Notes();
  private final List<String> alarms = new ArrayList<>();
  private final List<String> forgotten = new ArrayList<>();
  private int scrapes;

  public static void main(String[] arguments) {
    // Else a soak that is ended by a signal would leave the service and its load running.
    Runtime.getRuntime()
        .addShutdownHook(new Thread(
            () -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
    System.exit(new CommandLine(new Soak()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (seconds < FEWEST_SECONDS || seconds > MOST_SECONDS || restarts < 1) {
      System.err.printf(
          "--seconds must be %d to %d, and --restarts at least 1%n", FEWEST_SECONDS, MOST_SECONDS);
      return 2;
    }
    if (!Files.isRegularFile(agent)) {
      System.err.println("There is no " + agent + "; build first, and run this from the root");
      return 2;
    }
    Path directory = Files.createTempDirectory("interlock-soak");
    System.out.println("The database, the logs and any findings are in " + directory);
    long millis = TimeUnit.SECONDS.toMillis(seconds);
    for (int life = 0; life <= restarts; life++) {
      double share = life == 0 ? FIRST_LIFE : (1 - FIRST_LIFE) / restarts;
      live(directory, life, Duration.ofMillis((long) (millis * share)));
    }
    return judge() ? 0 : 1;
  }

  private void live(Path directory, int life, Duration length)
      throws IOException, InterruptedException {
    boolean first = life == 0;
    Path database = directory.resolve(sabotage && life == restarts ? "empty.db" : "timestamps.db");
    Class<?> main = sabotage && first ? Saboteur.class : Main.class;
    try (Service service = new Service(main, agent, database, directory.resolve("life-" + life))) {
      long mark = Long.parseLong(service.call("GET", "/high-water"));
      if (mark < timestamps.highest()) {
        forgotten.add("the mark fell to " + mark + " in life " + life);
      }
      try (Load load = new Load(service.uri("/timestamp"), timestamps)) {
        try {
          attend(service, length, first);
        } finally {
          service.kill();
        }
        load.finish();
      }
      service.agentFindings().forEach(found -> alarm("life " + life + ", the agent: " + found));
    }
    System.out.printf("life %d was killed; %,d timestamps so far%n", life, timestamps.count());
  }

  /** Once a second: scrapes, asks for health and findings, and stores and searches notes. */
  private void attend(Service service, Duration length, boolean weighs)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    double done;
    do {
      notes.write(service, timestamps).ifPresent(forgotten::add);
      if (sabotage) {
        String unusedByAnyone = service.call("GET", "/timestamp?count=1000");
      }
      TimeUnit.SECONDS.sleep(1);
      service.scrape().forEach(this::alarm);
      scrapes++;
      done = (double) (System.nanoTime() - start) / length.toNanos();
      if (weighs && heap.isDue(done)) {
        heap.add(service.liveBytes());
      }
    } while (done < 1 || (weighs && heap.isDue(done)));
  }

  private void alarm(String text) {
    if (!alarms.contains(text)) {
      alarms.add(text);
      System.out.println("alarm: " + text);
    }
  }

  private boolean judge() {
    long count = timestamps.count();
    System.out.printf(
        "%,d timestamps in %d s (%,d a second), %d kills, %,d scrapes, %,d notes%n",
        count, seconds, count / seconds, restarts + 1, scrapes, notes.count());
    List<Boolean> passed = List.of(
        check("no false finding", alarms.isEmpty(), alarms.size() + " alarms"),
        check("flat heap", heap.isFlat(), heap.toString()),
        check(
            "no lost timestamp",
            count > notes.count() && timestamps.lost() == 0 && timestamps.refused() == 0,
            "%,d lost, %,d in flight at a kill, %,d requests refused"
                .formatted(timestamps.lost(), timestamps.inFlight(), timestamps.refused())),
        check(
            "none repeated",
            timestamps.repeated() == 0,
            "%,d repeated, or below an earlier life's".formatted(timestamps.repeated())),
        check("durable", forgotten.isEmpty(), forgotten.size() + " forgotten " + forgotten));
    return !passed.contains(false);
  }

  private static boolean check(String name, boolean passes, String figures) {
    System.out.printf("%-4s %-18s %s%n", passes ? "ok" : "FAIL", name, figures);
    return passes;
  }
}
