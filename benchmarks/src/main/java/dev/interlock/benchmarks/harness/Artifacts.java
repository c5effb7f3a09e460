package dev.interlock.benchmarks.harness;

import dev.interlock.testing.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Jars from Maven Central that are too large, or too rarely wanted, for the build to depend on. */
public final class Artifacts {
  private static final String DEPENDENCY =
      "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>";
  private static final String POM = """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>benchmarks</groupId><artifactId>fetch</artifactId><version>0</version>
        <dependencies>%s</dependencies>
      </project>
      """;

  private Artifacts() {}

  /**
   * Returns a folder with these artifacts and their dependencies, each as {@code ARTIFACT.jar}.
   *
   * @param coordinates each {@code group:artifact:version}
   */
  public static Path fetch(String... coordinates) throws IOException, InterruptedException {
    String name =
        coordinates[0].split(":", -1)[1] + "-" + Integer.toHexString(Arrays.hashCode(coordinates));
    return Workspace.once(name, folder -> {
      String dependencies = Stream.of(coordinates)
          .map(each -> DEPENDENCY.formatted((Object[]) each.split(":", -1)))
          .collect(Collectors.joining());
      Files.writeString(folder.resolve("pom.xml"), POM.formatted(dependencies));
      Child.of(
              "mvn",
              "-B",
              "-q",
              "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies")
          .arguments("-Dmdep.stripVersion", "-DoutputDirectory=" + folder)
          .in(folder)
          .output();
    });
  }

  /** Returns one artifact's jar. */
  public static Path jar(String coordinates) throws IOException, InterruptedException {
    return fetch(coordinates).resolve(coordinates.split(":", -1)[1] + ".jar");
  }
}
