package dev.interlock.diagnosis.internal.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.interlock.diagnosis.internal.Patience;
import dev.interlock.internal.Daemons;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * Another JVM on this machine. Every request has a time-out, and fails with an {@link IOException}
 * whose message is fit to show.
 */
public final class Target {

  private final long pid;
  private final Duration timeout;

  private Target(long pid, Duration timeout) {
    this.pid = pid;
    this.timeout = timeout;
  }

  /** Returns the JVM with this process id, having checked that attaching cannot harm it. */
  public static Target of(long pid, Duration timeout) throws IOException {
    ProcessChecks.requireAttachable(pid);
    return new Target(pid, timeout);
  }

  /**
   * Returns the text of {@code jstack}.
   *
   * @param synchronizers whether to list the owners of {@code java.util.concurrent} locks, as
   *     {@code jstack -l} does, for which the target walks its heap while it is stopped
   */
  public String threadDump(boolean synchronizers) throws IOException {
    return synchronizers ? command("Thread.print", "-l") : command("Thread.print");
  }

  /** Returns the JSON dump, which alone lists virtual threads. It fails before JDK 21. */
  public String jsonThreadDump() throws IOException {
    try (SharedFolder folder = SharedFolder.with(pid)) {
      String reply = command(
          "Thread.dump_to_file", "-format=json", "'" + folder.inTarget("threads.json") + "'");
      Path file = folder.here("threads.json");
      if (!Files.exists(file)) {
        throw new IOException("process " + pid + " wrote no JSON thread dump: " + reply.strip());
      }
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }
  }

  /** Runs a diagnostic command, such as {@code VM.version}, and returns its output. */
  public String command(String... words) throws IOException {
    if (hasEnded()) {
      throw new IOException("process " + pid + " has ended");
    }
    ProcessBuilder builder = new ProcessBuilder(jcmd(words)).redirectErrorStream(true);
    // Each would load the user's agents into jcmd, and put a line before its answer.
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"));
    Process process = builder.start();
    try {
      return inTime(() -> {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
          throw new IOException("cannot attach to process " + pid + ": " + reason(output));
        }
        return output.substring(output.indexOf('\n') + 1);
      });
    } finally {
      process.destroyForcibly();
    }
  }

  /** The attach API has no public call for commands, and none that can be cancelled. */
  private List<String> jcmd(String... words) throws IOException {
    if (ModuleFinder.ofSystem().find("jdk.jcmd").isEmpty()) {
      throw new IOException("examining a process needs a JDK, and this is only a runtime: "
          + System.getProperty("java.home"));
    }
    List<String> line = new ArrayList<>(List.of(
        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:+UseSerialGC",
        // Otherwise it writes in the locale's encoding; the first is for JDK 17.
        "-J-Dfile.encoding=UTF-8",
        "-J-Dstdout.encoding=UTF-8",
        // If it is killed while it waits, it leaves a file in the target's working directory.
        "-J-Dsun.tools.attach.attachTimeout=" + Math.max(1, timeout.toMillis() / 2),
        Long.toString(pid)));
    line.addAll(List.of(words));
    return line;
  }

  private String reason(String output) {
    return output
        .lines()
        .filter(line -> !line.equals(pid + ":"))
        .findFirst()
        .orElse("no reason given");
  }

  boolean hasEnded() {
    return ProcessChecks.hasEnded(pid);
  }

  long pid() {
    return pid;
  }

  void loadAgent(String jar, String options) throws IOException {
    inTime(() -> {
      try {
        VirtualMachine machine = VirtualMachine.attach(Long.toString(pid));
        try {
          machine.loadAgent(jar, options);
        } finally {
          machine.detach();
        }
      } catch (AttachNotSupportedException
          | AgentLoadException
          | AgentInitializationException refused) {
        throw new IOException(refused.getMessage(), refused);
      }
      return true;
    });
  }

  /** Runs a request on a daemon, which is left behind if the target never answers. */
  <T> T inTime(Callable<T> request) throws IOException {
    FutureTask<T> task = new FutureTask<>(request);
    Daemons.factory("attach").newThread(task).start();
    try {
      return Patience.await(task, timeout, this::hasEnded);
    } catch (TimeoutException late) {
      task.cancel(true);
      if (hasEnded()) {
        throw new IOException("process " + pid + " has ended", late);
      }
      throw new IOException(
          "process " + pid + " did not answer within " + timeout.toMillis()
              + " ms; it may be suspended, out of memory or unable to reach a safepoint",
          late);
    } catch (ExecutionException failed) {
      Throwable cause = failed.getCause();
      throw new IOException(
          cause instanceof IOException ? cause.getMessage() : String.valueOf(cause), failed);
    } catch (InterruptedException interrupted) {
      task.cancel(true);
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while waiting for process " + pid, interrupted);
    }
  }
}
