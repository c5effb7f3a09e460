package dev.interlock.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real Maven on a project of two modules, one of which breaks the other's lock order. */
class PluginIT {
  @TempDir
  Path folder;

  private Path shop;

  private record Build(int exitCode, String log) {}

  @Test
  void aProjectAdoptsThePlugin() throws Exception {
    shop = copy(Path.of(getClass().getResource("/shop").toURI()), folder.resolve("my shop"));

    aFindingFailsTheBuild(verify("-Dinterlock.updateSites"));
    theJarIsStrippedAndTheClassesAreNot();

    Build accepted = verify("-Dinterlock.updateBaseline");
    assertThat(accepted.exitCode).as(accepted.log).isZero();
    assertThat(shop.resolve("store/interlock-baseline.txt")).doesNotExist();

    edit("app/src/main/java/app/Cart.java", "class Cart {", "\n\nclass Cart {");
    edit("store/src/main/java/store/Store.java", "after_update", "after_sale");
    Build renamed = verify();
    assertThat(renamed.log)
        .contains("- | `store::take::after_update`", "+ | `store::take::after_sale`")
        .containsPattern("store [. ]+FAILURE");

    Build shifted = verify("-Dinterlock.updateSites");
    assertThat(shifted.exitCode).as(shifted.log).isZero();
    assertThat(shifted.log).contains("interlock-baseline.txt: 1.");
  }

  private void aFindingFailsTheBuild(Build build) {
    assertThat(build.exitCode).as(build.log).isEqualTo(1);
    assertThat(build.log)
        .contains("This module has no code.", "Cart.java:12: order-violation: ")
        .contains("at store.Store.take(Store.java:14)");
    assertThat(shop.resolve("app/target/interlock-check/findings.json"))
        .content()
        .contains("order-violation");
    assertThat(shop.resolve("app/target/interlock-check/findings.sarif"))
        .content()
        .contains("\"app/src/main/java/app/Cart.java\"");
    assertThat(shop.resolve("store/SITES.md")).content().contains("`Scenario.parksASale`");
  }

  private void theJarIsStrippedAndTheClassesAreNot() throws IOException {
    assertThat(shop.resolve("store/target/classes/META-INF/interlock/points"))
        .hasContent("format 1\nyield store::take::after_update");
    try (ZipFile jar = new ZipFile(shop.resolve("store/target/store-1.jar").toFile())) {
      assertThat(jar.getEntry("META-INF/interlock/points")).isNull();
      assertThat(new String(
              jar.getInputStream(jar.getEntry("store/Store.class")).readAllBytes(), ISO_8859_1))
          .contains("dev/interlock/lock/Mutex")
          .doesNotContain("YieldPoint", "after_update");
    }
  }

  private Build verify(String... options) throws IOException, InterruptedException {
    String launcher = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
    List<String> command = new ArrayList<>(List.of(
        Path.of(System.getProperty("maven.home"), "bin", launcher).toString(),
        "-B",
        "-ntp",
        "-DskipTests",
        "-Dmaven.repo.local=" + System.getProperty("it.repository"),
        "-Douter.repository=" + Path.of(System.getProperty("outer.repository")).toUri(),
        "-Dinterlock.version=" + System.getProperty("interlock.version"),
        "verify"));
    command.addAll(List.of(options));
    Path log = folder.resolve("build.log");
    ProcessBuilder builder = new ProcessBuilder(command)
        .directory(shop.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder
        .environment()
        .merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (theirs, ours) -> theirs + " " + ours);
    Process maven = builder.start();
    try {
      assertThat(maven.waitFor(4, TimeUnit.MINUTES)).as("the build ends").isTrue();
      return new Build(maven.exitValue(), Files.readString(log));
    } finally {
      maven.destroyForcibly();
    }
  }

  private void edit(String file, String from, String to) throws IOException {
    Files.writeString(shop.resolve(file), Files.readString(shop.resolve(file)).replace(from, to));
  }

  private static Path copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file).toString()));
      }
    }
    return to;
  }
}
