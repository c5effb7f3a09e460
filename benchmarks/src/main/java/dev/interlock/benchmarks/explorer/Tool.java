package dev.interlock.benchmarks.explorer;

import dev.interlock.benchmarks.harness.Artifacts;
import dev.interlock.benchmarks.harness.Jdk;
import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.testing.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tools, and how each is set up and started. */
enum Tool {
  INTERLOCK("the explorer") {
    @Override
    List<String> command(List<String> arguments) {
      return join(Child.javaCommand(Contestant.class, "-Dinterlock.points=true"), arguments);
    }
  },

  /** Runs on an instrumented image of JDK 25. */
  FRAY("Fray") {
    @Override
    List<String> command(List<String> arguments) throws IOException, InterruptedException {
      Path jars = Artifacts.fetch(
          "org.pastalab.fray:fray-junit:" + FRAY_VERSION,
          "org.pastalab.fray:fray-core:" + FRAY_VERSION,
          "org.pastalab.fray.instrumentation:fray-instrumentation-jdk:" + FRAY_VERSION,
          "org.pastalab.fray:" + FRAY_JVMTI + ":" + FRAY_VERSION);
      Path fray = Workspace.once("fray-jdk-" + FRAY_VERSION, folder -> linkFray(jars, folder));
      List<String> jvm = List.of(
          fray.resolve("java/bin/java").toString(),
          "-javaagent:" + jars.resolve("fray-instrumentation-agent.jar"),
          "-agentpath:" + fray.resolve("libjvmti.so"),
          "-Dfray.workDir=" + fray.resolve("report"));
      return peer(jvm, jars, "OnFray", arguments);
    }
  },

  /** Runs on JDK 17, since on 25 it passes faulty tests. */
  LINCHECK("Lincheck") {
    @Override
    List<String> command(List<String> arguments) throws IOException, InterruptedException {
      return peer(
          List.of(Jdk.find(17).tool("java")),
          Artifacts.fetch("org.jetbrains.lincheck:lincheck:3.7"),
          "OnLincheck",
          arguments);
    }
  };

  private static final String FRAY_VERSION = "0.9.2";
  private static final String FRAY_JVMTI = "fray-jvmti-linux-x8664";

  final String title;

  Tool(String title) {
    this.title = title;
  }

  /** Returns the command that starts a {@link Contestant}, having fetched what it needs. */
  abstract List<String> command(List<String> arguments) throws IOException, InterruptedException;

  private static List<String> peer(
      List<String> jvm, Path jars, String adapter, List<String> arguments)
      throws IOException, InterruptedException {
    Path classes = Workspace.once(
        adapter,
        folder -> Child.of(Workspace.javac(
                Path.of("benchmarks/peers", adapter + ".java"), jars + "/*", folder))
            .output());
    String classPath = String.join(
        File.pathSeparator, "benchmarks/target/classes", classes.toString(), jars + "/*");
    return join(
        join(jvm, List.of("-cp", classPath, Contestant.class.getName())),
        join(arguments, List.of(adapter)));
  }

  /** Fray's Maven plugin needs a {@code jmods} folder, which many builds of JDK 25 lack. */
  private static void linkFray(Path jars, Path folder) throws IOException, InterruptedException {
    Jdk jdk = Jdk.find(25);
    Child.of(jdk.tool("jar"), "xf", jars.resolve(FRAY_JVMTI + ".jar").toString())
        .in(folder)
        .output();
    String plugin;
    try (Stream<Path> files = Files.list(jars)) {
      plugin = files
          .filter(
              jar -> jar.getFileName()
                  .toString()
                  .matches(
                      "(fray-instrumentation-(jdk|base)|fray-runtime|asm.*|kotlin-(stdlib|reflect))\\.jar"))
          .map(Path::toString)
          .collect(Collectors.joining(File.pathSeparator));
    }
    String modules = Child.of(jdk.tool("java"), "--list-modules")
        .output()
        .lines()
        .map(module -> module.replaceAll("@.*", ""))
        .filter(module -> !module.matches(".*(jlink|jpackage|incubator|graal).*"))
        .collect(Collectors.joining(","));
    Child.of(
            jdk.tool("jlink"),
            "-J-javaagent:" + jars.resolve("fray-instrumentation-jdk.jar"),
            "-J--module-path=" + plugin,
            "-J--class-path=" + plugin,
            "-J--add-modules=org.pastalab.fray.instrumentation.jdk",
            "--add-modules=" + modules,
            "--release-info=add:IMPLEMENTOR=Fray",
            "--fray-instrumentation",
            "--output=" + folder.resolve("java"))
        .output();
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
