package dev.interlock.cli.watch;

import dev.interlock.cli.BadInputException;
import dev.interlock.cli.ExitCode;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Polls a health check, and captures one bundle for each outage. */
@Command(
    name = "watch",
    header = "Polls a JVM's health check; saves evidence when it fails.",
    description = "It runs until the process ends.",
    exitCodeList = {"0:The check never failed.", ExitCode.BAD_INPUT_HELP, "3:There was a capture."},
    footer = {
      "  interlock watch http://localhost:9470/v1/health --pid 4242 --log shop.log",
      "  interlock watch http://localhost:8080/healthz --pid 4242 \\",
      "      --restart 'systemctl restart shop'"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class WatchCommand implements Callable<Integer> {
  @Spec
  private CommandSpec command;

  @Parameters(
      paramLabel = "URL",
      description = "The health check. A 5xx status or no answer is a failure.")
  private URI url;

  @Option(
      names = "--pid",
      required = true,
      paramLabel = "PID",
      description = "The JVM that serves it.")
  private long pid;

  @Option(names = "--once", description = "Exit after the first capture.")
  private boolean once;

  @Mixin
  private final Outages.Options polling = new Outages.Options();

  @Mixin
  private final Captures.Options capturing = new Captures.Options();

  @Mixin
  private final Actions.Options acting = new Actions.Options();

  @Override
  public Integer call() throws InterruptedException {
    Web.requireHttp("URL", url);
    polling.check();
    capturing.check();
    acting.check();
    ProcessHandle process = ProcessHandle.of(pid)
        .orElseThrow(() -> new BadInputException("there is no process " + pid));
    return watch(process, new Journal(command.commandLine().getOut()));
  }

  private int watch(ProcessHandle process, Journal journal) throws InterruptedException {
    Captures captures = new Captures(capturing, pid, url, journal);
    captures.rehearse();
    Web web = new Web();
    Outages outages = new Outages(polling, process, url, web, journal);
    Actions actions = new Actions(acting, web, journal);
    journal.say("Watching " + Web.shown(url) + " of process " + pid);
    int exitCode = ExitCode.CLEAN;
    for (Optional<String> outage = outages.next(); outage.isPresent(); outage = outages.next()) {
      actions.follow(captures.take(web, outage.get()), outages.wasReached());
      exitCode = ExitCode.FINDINGS;
      if (once) {
        return exitCode;
      }
    }
    journal.say("Process " + pid + " has ended");
    return exitCode;
  }
}
