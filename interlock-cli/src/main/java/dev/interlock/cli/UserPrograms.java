package dev.interlock.cli;

import java.util.List;
import java.util.Map;

/** Prepares the programs that the user asks a command to start. */
public final class UserPrograms {
  private static final List<String> JVM_OPTIONS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private UserPrograms() {}

  /** Gives the program the options for JVMs that the launcher kept from this one. */
  public static ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    for (String name : JVM_OPTIONS) {
      String kept = environment.remove("INTERLOCK_KEPT_" + name);
      if (kept != null) {
        environment.put(name, kept);
      }
    }
    return builder;
  }
}
