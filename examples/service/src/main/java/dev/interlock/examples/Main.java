package dev.interlock.examples;

import dev.interlock.examples.store.Database;
import dev.interlock.watchdog.Watchdog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the service as a process of its own. */
@Command(
    name = "timestamps",
    description = "Serves timestamps on loopback until it is killed.",
    showDefaultValues = true)
public final class Main implements Callable<Integer> {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The service's port; 0 picks a free one.")
  private int port = 8080;

  @Option(
      names = "--database",
      paramLabel = "FILE",
      description = "The SQLite file, made if it is missing.")
  private Path database = Path.of("timestamps.db");

  @Option(
      names = "--watchdog",
      paramLabel = "PORT",
      description = "Starts a watchdog, which serves on this port.")
  private @Nullable Integer watchdogPort;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Main()).execute(arguments));
  }

  @Override
  public Integer call() throws InterruptedException {
    try (TimestampService service =
            new TimestampService(port, Database.open(database), Parts.STANDARD);
        Watchdog watchdog = watchdogPort == null ? null : watch(service, watchdogPort)) {
      service.lead(1).toCompletableFuture().join();
      System.out.println("Serving on " + service.uri());
      // There is no shutdown hook: whatever was answered is durable, so any death is a clean one.
      service.loop().terminationFuture().await();
      return 0;
    } catch (IOException | IllegalArgumentException failure) {
      System.err.println("timestamps: " + failure.getMessage());
      return 2;
    }
  }

  private Watchdog watch(TimestampService service, int port) throws IOException {
    Watchdog watchdog = Watchdog.builder()
        .port(port)
        .bundles(database.resolveSibling("interlock-bundles"))
        .eventLoop("io", service.loop())
        .start();
    System.out.println("Watchdog on port " + watchdog.port());
    return watchdog;
  }
}
