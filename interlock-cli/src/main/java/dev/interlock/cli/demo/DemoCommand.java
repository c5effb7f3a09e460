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
    header = "Shows faults caught in a real service, and their fixes.",
    description = "It takes a few seconds, listens on loopback only, and leaves one report in the"
        + " temporary directory.",
    exitCodeList = {"0:Everything went as expected.", "1:Something did not."},
    footer = "  interlock demo")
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
