package dev.interlock.cli.demo;

import dev.interlock.examples.faults.Fault;
import dev.interlock.internal.point.Switch;
import java.util.concurrent.Callable;
import java.util.logging.LogManager;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Runs the example service with and without each of its fixes, and then wedges it. */
@Command(
    name = "demo",
    description = "Runs the example service; shows each fault caught, and its fix passing.",
    footer = {"", "Exits with 0 if everything went as expected, and with 1 otherwise."})
public final class DemoCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  private CommandSpec spec;

  @Override
  public Integer call() {
    System.setProperty(Switch.PROPERTY, "true");
    // The faults are on purpose and the transcript shows them, so their log would only repeat it.
    LogManager.getLogManager().reset();

    Transcript transcript = new Transcript(spec.commandLine().getOut());
    Tour tour = new Tour(transcript);
    tour.showService();
    Fault.ALL.forEach(tour::showFault);
    transcript.section("The watchdog explains a hang", new WatchedHang(transcript)::show);
    return transcript.conclude() ? 0 : 1;
  }
}
