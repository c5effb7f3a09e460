package dev.interlock.cli.watch;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.cli.UserPrograms;
import dev.interlock.cli.watch.Captures.Capture;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.diagnosis.report.internal.Verdict;
import dev.interlock.finding.Finding;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * What follows a capture. A failure is only told, so that a dead pager cannot prevent a restart.
 */
final class Actions {
  private static final Duration WEBHOOK_TIMEOUT = Duration.ofSeconds(10);
  private static final long RESTART_MINUTES = 5;

  /** The options that say what is to be done. */
  static final class Options {
    @Option(
        names = "--webhook",
        paramLabel = "URL",
        description = "Where to post JSON after a capture.")
    private @Nullable URI webhook;

    @Option(
        names = "--restart",
        paramLabel = "COMMAND",
        description =
            "A shell command to run after a capture. INTERLOCK_PID and INTERLOCK_BUNDLE are in its environment.")
    private @Nullable String restart;

    void check() {
      Web.requireHttp("--webhook", webhook);
    }
  }

  private final Options options;
  private final Web web;
  private final Journal journal;

  Actions(Options options, Web web, Journal journal) {
    this.options = options;
    this.web = web;
    this.journal = journal;
  }

  /** Posts, and then restarts, unless the only sign of trouble is a URL that was never reached. */
  void follow(Capture capture, boolean wasReached) throws InterruptedException {
    if (options.webhook != null) {
      post(options.webhook, capture);
    }
    if (options.restart == null) {
      return;
    }
    if (wasReached || !capture.report().findings().isEmpty()) {
      restart(options.restart, capture);
    } else {
      journal.say(
          "Not restarting: no hang was found, and nothing has ever listened at the URL. Is it right?");
    }
  }

  private void post(URI webhook, Capture capture) throws InterruptedException {
    Report report = capture.report();
    Path bundle = capture.bundle();
    Map<String, Object> message = new LinkedHashMap<>();
    message.put("format", 1);
    // Chat services read markup in "text", so nothing that the process named goes there.
    message.put(
        "text",
        "Process " + capture.pid() + " fails its health check. " + Verdict.tally(report) + ".");
    message.put("pid", capture.pid());
    message.put("reason", capture.problem());
    message.put(
        "causes", Verdict.worstFirst(report).stream().map(Finding::summary).toList());
    if (bundle != null) {
      message.put("bundle", bundle.toString());
    }
    try {
      journal.say("The webhook answered "
          + web.post(webhook, JSON.std.asString(message), WEBHOOK_TIMEOUT).status());
    } catch (IOException failure) {
      journal.say("The webhook failed: " + failure.getMessage());
    }
  }

  /** Runs the command as it was given. Values reach it through the environment alone. */
  private void restart(String command, Capture capture) throws InterruptedException {
    ProcessBuilder shell = UserPrograms.builder(
        File.separatorChar == '\\'
            ? List.of("cmd", "/c", command)
            : List.of("/bin/sh", "-c", command));
    shell.environment().put("INTERLOCK_PID", Long.toString(capture.pid()));
    shell.environment().put("INTERLOCK_BUNDLE", Objects.toString(capture.bundle(), ""));
    try {
      Process process = shell
          .redirectOutput(ProcessBuilder.Redirect.INHERIT)
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start();
      process.getOutputStream().close();
      journal.say(
          process.waitFor(RESTART_MINUTES, TimeUnit.MINUTES)
              ? "The restart command exited with " + process.exitValue()
              : "The restart command is still running, and is left to it");
    } catch (IOException failure) {
      journal.say("The restart command failed: " + failure.getMessage());
    }
  }
}
