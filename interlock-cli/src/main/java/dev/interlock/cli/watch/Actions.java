package dev.interlock.cli.watch;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.cli.UserPrograms;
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
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What follows a capture. A failure is only told, so that a dead pager cannot prevent a restart.
 */
final class Actions {
  private static final Duration WEBHOOK_TIMEOUT = Duration.ofSeconds(10);
  private static final long RESTART_MINUTES = 5;

  private final long pid;
  private final @Nullable Path bundle;
  private final Consumer<String> say;

  Actions(long pid, @Nullable Path bundle, Consumer<String> say) {
    this.pid = pid;
    this.bundle = bundle;
    this.say = say;
  }

  void post(Web web, URI webhook, Report report, String reason) throws InterruptedException {
    Map<String, Object> message = new LinkedHashMap<>();
    message.put("format", 1);
    // Chat services read markup in "text", so nothing that the process named goes there.
    message.put(
        "text", "Process " + pid + " fails its health check. " + Verdict.tally(report) + ".");
    message.put("pid", pid);
    message.put("reason", reason);
    message.put(
        "causes", Verdict.worstFirst(report).stream().map(Finding::summary).toList());
    if (bundle != null) {
      message.put("bundle", bundle.toString());
    }
    try {
      say.accept("The webhook answered "
          + web.post(webhook, JSON.std.asString(message), WEBHOOK_TIMEOUT).status());
    } catch (IOException failure) {
      say.accept("The webhook failed: " + failure.getMessage());
    }
  }

  /** Runs the command as it was given. Values reach it through the environment alone. */
  void restart(String command) throws InterruptedException {
    ProcessBuilder shell = UserPrograms.builder(
        File.separatorChar == '\\'
            ? List.of("cmd", "/c", command)
            : List.of("/bin/sh", "-c", command));
    shell.environment().put("INTERLOCK_PID", Long.toString(pid));
    shell.environment().put("INTERLOCK_BUNDLE", bundle == null ? "" : bundle.toString());
    try {
      Process process = shell
          .redirectOutput(ProcessBuilder.Redirect.INHERIT)
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start();
      process.getOutputStream().close();
      say.accept(
          process.waitFor(RESTART_MINUTES, TimeUnit.MINUTES)
              ? "The restart command exited with " + process.exitValue()
              : "The restart command is still running, and is left to it");
    } catch (IOException failure) {
      say.accept("The restart command failed: " + failure.getMessage());
    }
  }
}
