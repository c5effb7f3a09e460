package dev.interlock.cli.run;

import dev.interlock.cli.BadInputException;
import dev.interlock.cli.UserPrograms;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs the command with the agent, and collects what its JVMs found. */
final class Launcher {
  private static final String VARIABLE = "JAVA_TOOL_OPTIONS";
  private static final long POLL_MILLIS = 100;
  private static final long DEATH_SECONDS = 10;

  private final List<String> command;
  private final Signals signals;
  private final InjectOptions injections;
  private final Path agent;

  Launcher(List<String> command, Signals signals, InjectOptions injections) {
    this.command = command;
    this.signals = signals;
    this.injections = injections;
    this.agent = Path.of(System.getProperty("interlock.home", ""), "agent", "interlock-agent.jar")
        .toAbsolutePath();
    if (!Files.isRegularFile(agent)) {
      throw new BadInputException("the agent is missing from this installation: " + agent);
    }
  }

  /** Runs the command for its user; {@code hangs} is given the report whenever a JVM hangs on. */
  Outcome run(boolean stopOnHang, Consumer<Report> hangs) throws IOException, InterruptedException {
    try (JvmFolder folder = new JvmFolder(subject())) {
      ProcessBuilder builder = builder(folder, "").inheritIO();
      return await(builder, folder, Long.MAX_VALUE, () -> {
        if (!stopOnHang) {
          hangs.accept(folder.report());
        }
        return stopOnHang;
      });
    }
  }

  /**
   * Runs the command silently, steered into predictions, until it ends, hangs or runs out of time.
   */
  Outcome rerun(List<Finding> predictions, Duration hold, boolean staged, Duration limit)
      throws IOException, InterruptedException {
    try (JvmFolder folder = new JvmFolder(subject())) {
      folder.ask(predictions);
      ProcessBuilder builder = builder(
              folder, ",confirm-millis=" + hold.toMillis() + ",staged=" + staged)
          .redirectInput(Redirect.from(folder.emptyFile().toFile()))
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD);
      return await(builder, folder, limit.toNanos(), () -> true);
    }
  }

  boolean wasSignalled() {
    return signals.received();
  }

  /** Not the arguments, which may hold secrets that a shared report should not. */
  private String subject() {
    return "run of " + command.get(0);
  }

  private ProcessBuilder builder(JvmFolder folder, String options) throws IOException {
    // The JVM ends the jar's path at the first equals sign.
    Path jar = agent.toString().contains("=") ? folder.copyOf(agent) : agent;
    String flag =
        quoted("-javaagent:" + jar + "=run=" + folder.path() + options + injections.forAgent());
    ProcessBuilder builder = UserPrograms.builder(command);
    // After the user's own, so that a coverage agent among them sees classes unchanged.
    builder.environment().merge(VARIABLE, flag, (theirs, ours) -> theirs + " " + ours);
    return builder;
  }

  /** The JVM splits the variable at spaces outside quotes, and knows no escape character. */
  private static String quoted(String flag) {
    return flag.matches("[^\\s'\"]*") ? flag : '"' + flag.replace("\"", "\"'\"'\"") + '"';
  }

  private Outcome await(
      ProcessBuilder builder, JvmFolder folder, long limitNanos, BooleanSupplier stopForHang)
      throws InterruptedException {
    long start = System.nanoTime();
    Process process = start(builder);
    boolean stopped = false;
    try {
      signals.target(process.toHandle());
      while (!stopped && !process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        stopped = (folder.hasNewHang() && stopForHang.getAsBoolean())
            || System.nanoTime() - start > limitNanos;
      }
    } finally {
      if (stopped || process.isAlive()) {
        kill(process, folder);
      }
    }
    injections.readVerdicts(folder.path());
    return new Outcome(
        folder.report(),
        !stopped && folder.lacksFindings(),
        folder.jvms(),
        stopped ? 0 : process.exitValue(),
        stopped,
        Duration.ofNanos(System.nanoTime() - start));
  }

  private Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      throw new BadInputException(
          "cannot run " + command.get(0) + ": " + cause.getMessage(), failure);
    }
  }

  /** Forcibly, since a shutdown hook may need the very lock that is stuck; and parents first. */
  private static void kill(Process process, JvmFolder folder) throws InterruptedException {
    List<ProcessHandle> roots = new ArrayList<>(List.of(process.toHandle()));
    roots.addAll(folder.processes());
    List<ProcessHandle> all = new ArrayList<>();
    for (ProcessHandle root : roots) {
      all.add(root);
      root.descendants().forEach(all::add);
    }
    all.forEach(ProcessHandle::destroyForcibly);
    process.waitFor(DEATH_SECONDS, TimeUnit.SECONDS);
  }
}
