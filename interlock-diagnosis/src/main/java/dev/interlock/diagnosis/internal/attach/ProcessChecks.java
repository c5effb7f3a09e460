package dev.interlock.diagnosis.internal.attach;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Attaching begins with a SIGQUIT, which ends any process that does not handle it and means "shut
 * down" to some that do. So nothing is sent until the process is known to be a JVM that expects it.
 */
final class ProcessChecks {
  private static final int SIGQUIT_BIT = 2;

  private ProcessChecks() {}

  /** Returns whether the process has ended, even if its parent has yet to collect it. */
  static boolean hasEnded(long pid) {
    try {
      return field(status(Path.of("/proc", Long.toString(pid))), "State").matches("[ZX].*");
    } catch (IOException noSuchEntry) {
      return ProcessHandle.of(pid).isEmpty();
    }
  }

  private static List<String> status(Path proc) throws IOException {
    return Files.readAllLines(proc.resolve("status"), StandardCharsets.ISO_8859_1);
  }

  static void requireAttachable(long pid) throws IOException {
    ProcessHandle process = ProcessHandle.of(pid)
        .filter(handle -> !hasEnded(pid))
        .orElseThrow(() -> new IOException("there is no process " + pid));
    Path proc = Path.of("/proc", Long.toString(pid));
    if (!Files.isDirectory(proc)) {
      String program = process.info().command().orElse("");
      if (!program.matches("(?i)(.*[/\\\\])?javaw?(\\.exe)?")) {
        throw new IOException("process " + pid + " is not a JVM of this user");
      }
      return;
    }
    try {
      requireAttachable(pid, proc);
    } catch (AccessDeniedException denied) {
      throw new IOException(
          "process " + pid + " belongs to another user; run this as that user", denied);
    }
  }

  private static void requireAttachable(long pid, Path proc) throws IOException {
    try (Stream<String> maps = Files.lines(proc.resolve("maps"), StandardCharsets.ISO_8859_1)) {
      if (maps.noneMatch(line -> line.contains("/libjvm.so"))) {
        throw new IOException("process " + pid + " is not a JVM");
      }
    }
    List<String> status = status(proc);
    String group = field(status, "Tgid");
    if (!group.isEmpty() && !group.equals(Long.toString(pid))) {
      throw new IOException(
          pid + " is a thread of process " + group + "; give that number instead");
    }
    if (field(status, "State").matches("[Tt].*")) {
      throw new IOException("process " + pid + " is suspended, so it cannot answer; `kill -CONT "
          + pid + "` resumes it");
    }
    String caught = field(status, "SigCgt");
    boolean handles =
        caught.isEmpty() || (Long.parseUnsignedLong(caught, 16) >> SIGQUIT_BIT & 1) == 1;
    String nested = field(status, "NSpid");
    String ownPid =
        nested.isEmpty() ? Long.toString(pid) : nested.substring(nested.lastIndexOf('\t') + 1);
    if (!handles && !Files.exists(proc.resolve("root/tmp/.java_pid" + ownPid))) {
      throw new IOException(
          "process " + pid + " does not accept attaching: it is still starting, or runs with -Xrs");
    }
  }

  private static String field(List<String> status, String name) {
    return status.stream()
        .filter(line -> line.startsWith(name + ":"))
        .map(line -> line.substring(name.length() + 1).strip())
        .findFirst()
        .orElse("");
  }
}
