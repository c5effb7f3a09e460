package dev.interlock.cli.watch;

import dev.interlock.internal.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What Linux knows of a process, which it tells even when the JVM cannot answer. */
final class OsState {
  // Positions in a task's stat file, counted from the field after its name.
  private static final int STATE = 0;
  private static final int USER_TICKS = 11;
  private static final int SYSTEM_TICKS = 12;

  private final Path proc;

  OsState(long pid) {
    proc = Path.of("/proc", Long.toString(pid));
  }

  /** Returns whether the process has ended, though its parent has yet to notice. */
  boolean isZombie() {
    String stat = read(proc.resolve("stat"));
    return stat.startsWith("Z", stat.lastIndexOf(')') + 2);
  }

  /** Returns the process's status and limits, and the machine's load and memory. */
  String facts() {
    StringBuilder out = new StringBuilder();
    for (String file : List.of("status", "limits", "../loadavg", "../meminfo", "../version")) {
      Path path = proc.resolve(file).normalize();
      out.append("== ").append(path).append('\n').append(read(path)).append("\n\n");
    }
    return out.toString();
  }

  /** Returns a line for each thread. Its {@code tid} is the {@code nid} of a thread dump. */
  String threads() throws IOException {
    StringBuilder out = new StringBuilder("tid\tstate\tuser_ticks\tsystem_ticks\twchan\tname\n");
    try (DirectoryStream<Path> tasks = Files.newDirectoryStream(proc.resolve("task"))) {
      for (Path task : tasks) {
        String stat = read(task.resolve("stat"));
        int nameEnd = stat.lastIndexOf(')');
        if (nameEnd > 0) {
          String[] fields = stat.substring(nameEnd + 2).split(" ", -1);
          out.append(String.join(
                  "\t",
                  String.valueOf(task.getFileName()),
                  fields[STATE],
                  fields[USER_TICKS],
                  fields[SYSTEM_TICKS],
                  read(task.resolve("wchan")),
                  Text.printable(stat.substring(stat.indexOf('(') + 1, nameEnd))))
              .append('\n');
        }
      }
    }
    return out.toString();
  }

  /** A thread may end between the listing and the reading. */
  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip();
    } catch (IOException gone) {
      return "-";
    }
  }
}
