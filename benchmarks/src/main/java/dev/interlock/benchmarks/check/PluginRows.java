package dev.interlock.benchmarks.check;

import dev.interlock.benchmarks.harness.Effort;
import dev.interlock.benchmarks.harness.Experiment;
import dev.interlock.benchmarks.harness.Row;
import dev.interlock.benchmarks.harness.Section;
import dev.interlock.benchmarks.harness.Stopwatch;
import dev.interlock.benchmarks.harness.Unit;
import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.lock.Mutex;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A clean {@code mvn verify} of a generated service, with all four goals of the plugin and without.
 */
public final class PluginRows {
  private static final String VERSION = Mutex.class.getPackage().getImplementationVersion();
  private static final String PLUGIN = "-Pinterlock";
  private static final List<String> MODULES =
      List.of("interlock-core", "interlock-diagnosis", "interlock-check", "interlock-maven-plugin");

  public static final Section SECTION =
      Section.of("plugin", row("10 classes", 10), row("1,000 classes", Effort.pick(1000, 20)));

  private PluginRows() {}

  private static Row row(String size, int parts) {
    Experiment builds = () -> builds(parts);
    return Row.of("`mvn verify`, " + size, builds.figure("with", Unit.SECONDS))
        .beside("without the plugin", builds.figure("without", Unit.SECONDS));
  }

  private static Map<String, Double> builds(int parts) throws Exception {
    install();
    Workspace.once("plugin-downloads", folder -> build(project(folder, 1), PLUGIN));
    Path project = project(Workspace.emptyFolder("plugin"), parts);
    return new Stopwatch()
        .add("without", () -> build(project))
        .add("with", () -> Stopwatch.expect(build(project, PLUGIN), 0, ":check "))
        .medians(parts < 1000 ? 3 : 1);
  }

  private static Path project(Path folder, int parts) throws IOException {
    try (InputStream pom = PluginRows.class.getResourceAsStream("shop.xml")) {
      Files.copy(pom, folder.resolve("pom.xml"));
    }
    Service.write(folder.resolve("src/main/java"), parts);
    return folder;
  }

  private static Path repository() throws IOException {
    return Workspace.folder("repository");
  }

  /** Puts the plugin into a repository of the benchmark's own, and leaves the user's alone. */
  private static void install() throws IOException {
    for (String module : MODULES) {
      Path built = Path.of(module, "target");
      Path folder = Workspace.emptyFolder("repository/dev/interlock/" + module + "/" + VERSION);
      String name = module + "-" + VERSION;
      Files.copy(built.resolve(name + ".jar"), folder.resolve(name + ".jar"));
      Files.copy(built.resolve(".flattened-pom.xml"), folder.resolve(name + ".pom"));
    }
  }

  private static Child.Ended build(Path project, String... options)
      throws IOException, InterruptedException {
    Child.Ended ended = Child.of(
            "mvn", "-B", "-ntp", "verify", "-Dmaven.repo.local=" + repository())
        .arguments("-Dinterlock.version=" + VERSION)
        .arguments("-Dinterlock.updateSites")
        .arguments(options)
        .in(project)
        .run();
    Stopwatch.expect(ended, 0, "BUILD SUCCESS");
    Workspace.delete(project.resolve("target"));
    return ended;
  }
}
