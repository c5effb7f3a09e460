package dev.interlock.benchmarks.agent;

import dev.interlock.testing.Child;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;

/** Starts a main class of this package in another JVM. */
public final class Jvm {
  public static final String AGENT =
      "-javaagent:interlock-cli/target/dist/agent/interlock-agent.jar"
          + "=out=benchmarks/target/findings";

  private Jvm() {}

  static ProcessBuilder running(List<String> flags, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Child.javaProgram());
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(Redirect.INHERIT);
  }
}
