package dev.interlock.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Child.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real Maven on a project of two modules, one of which breaks the other's lock order. */
class PluginIT {
  @TempDir
  Path folder;

  private SampleProject shop;

  @BeforeEach
  void copy() throws IOException {
    shop = new SampleProject(folder.resolve("my shop")).add("two-modules");
  }

  @Test
  void aProjectAdoptsThePlugin() throws Exception {
    aFindingFailsTheBuild(verify("-Dinterlock.updateSites"));
    theJarIsStrippedAndTheClassesAreNot();

    Ended accepted = verify("-Dinterlock.updateBaseline");
    assertThat(accepted.code()).as(accepted.output()).isZero();
    assertThat(shop.resolve("store/interlock-baseline.txt")).doesNotExist();

    aSharedBaselineIsNotOverwrittenByOneModule();

    shop.edit("app/src/main/java/app/Cart.java", "class Cart {", "\n\nclass Cart {");
    shop.edit("store/src/main/java/store/Store.java", "after_update", "after_sale");
    Ended renamed = verify();
    assertThat(renamed.output())
        .contains("- | `store::take::after_update`", "+ | `store::take::after_sale`")
        .containsPattern("store [. ]+FAILURE");

    Ended shifted = verify("-Dinterlock.updateSites");
    assertThat(shifted.code()).as(shifted.output()).isZero();
    assertThat(shifted.output()).contains("interlock-baseline.txt: 1.");
  }

  @Test
  void stripReachesTheJarOfAModuleWithNoSourcesEvenWhenSkipping() throws Exception {
    shop.add("bundle-module").edit("pom.xml", "<module>app</module>", "<module>bundle</module>");
    shop.edit("pom.xml", "<goal>strip</goal>", "");
    Ended build = verify("-Dinterlock.skip");
    assertThat(build.code()).as(build.output()).isZero();
    assertStripped("bundle/target/bundle-1.jar");
  }

  private void aFindingFailsTheBuild(Ended build) {
    assertThat(build.code()).as(build.output()).isEqualTo(1);
    assertThat(build.output())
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
    assertStripped("store/target/store-1.jar");
  }

  private void assertStripped(String path) throws IOException {
    try (ZipFile jar = new ZipFile(shop.resolve(path).toFile())) {
      assertThat(jar.getEntry("META-INF/interlock/points")).isNull();
      assertThat(new String(
              jar.getInputStream(jar.getEntry("store/Store.class")).readAllBytes(), ISO_8859_1))
          .contains("dev/interlock/lock/Mutex")
          .doesNotContain("YieldPoint", "after_update");
    }
  }

  private void aSharedBaselineIsNotOverwrittenByOneModule() throws Exception {
    String known = Files.readString(shop.resolve("app/interlock-baseline.txt"));
    shop.write("known.txt", known);
    Ended build =
        verify("-Dinterlock.baseline=" + shop.resolve("known.txt"), "-Dinterlock.updateBaseline");
    assertThat(shop.resolve("known.txt")).hasContent(known);
    assertThat(build.output()).contains("Give each module a file of its own");
  }

  private Ended verify(String... options) throws Exception {
    return Installation.get()
        .maven()
        .in(shop.folder(), "-T2", "-DskipTests", "-Dinterlock.version=" + Installation.VERSION)
        .arguments(options)
        .arguments("verify")
        .run();
  }
}
