package dev.interlock.project;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** What {@code mvn install} leaves in a user's repository. */
class LibrariesIT {
  /** Users' descriptors name these modules, so a name here never changes. */
  private static final List<String> LIBRARIES =
      List.of("core", "diagnosis", "metrics", "watchdog", "explore", "junit", "check");

  private static final List<String> MANAGED = with(LIBRARIES, "agent");
  private static final List<String> JARS = with(MANAGED, "maven-plugin");
  private static final List<String> INSTALLED = with(JARS, "bom");

  @Test
  void onlyWhatUsersNeedIsInstalledAndEachPomStandsAlone() throws Exception {
    assertThat(Installation.get().group().toFile().list((folder, name) -> !name.contains(".")))
        .containsExactlyInAnyOrderElementsOf(artifacts(INSTALLED));
    for (String name : INSTALLED) {
      assertThat(installed(name, "pom"))
          .content()
          .doesNotContain("<parent>", "${revision}", "<scope>test");
    }
  }

  @Test
  void theBomManagesEachLibraryAndNothingElse() throws Exception {
    assertThat(Pattern.compile("<artifactId>(.*)<")
            .matcher(Checkout.read(installed("bom", "pom")))
            .results()
            .map(artifact -> artifact.group(1)))
        .containsExactlyInAnyOrderElementsOf(artifacts(with(MANAGED, "bom")));
  }

  @ParameterizedTest
  @FieldSource("MANAGED")
  void theModuleNameIsStable(String name) throws Exception {
    assertThat(module(name).name()).isEqualTo("dev.interlock." + name);
    assertThat(Page.at("docs/install.md").text()).contains("`dev.interlock." + name + "`");
  }

  @ParameterizedTest
  @FieldSource("LIBRARIES")
  void aLibraryExportsAllOfItsApi(String name) throws Exception {
    ModuleDescriptor module = module(name);
    assertThat(module.exports().stream().map(Exports::source))
        .containsAll(module.packages().stream()
            .filter(each -> !each.contains(".internal"))
            .collect(toSet()));
  }

  @Test
  void noPackageIsInTwoModules() throws Exception {
    Stream.Builder<String> packages = Stream.builder();
    for (String name : MANAGED) {
      module(name).packages().forEach(packages);
    }
    assertThat(packages.build()).contains("dev.interlock.lock").doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @FieldSource("JARS")
  void theFullBuildMakesSourceAndJavadocJars(String name) throws IOException {
    assumeTrue(System.getProperty("quick") == null, "-Dquick leaves them out");
    assertThat(entries(name, "sources")).anyMatch(entry -> entry.endsWith("/package-info.java"));
    assertThat(entries(name, "javadoc"))
        .anyMatch(entry -> entry.endsWith("/package-summary.html"))
        .noneMatch(entry -> entry.contains("/internal/"));
  }

  @Test
  void theManualNamesThisVersionAlone() {
    Pattern mention = Pattern.compile(
        "(?:interlock-|<interlock.version>|interlock-[a-z-]+(?::|</artifactId>\\s*<version>))"
            + "(\\d+\\.\\d+\\.\\d+(?:-SNAPSHOT)?)");
    assertThat(Page.all().stream()
            .flatMap(page -> mention.matcher(page.text()).results())
            .map(version -> version.group(1)))
        .containsOnly(Installation.VERSION);
  }

  private static List<String> entries(String name, String classifier) throws IOException {
    Path jar = Checkout.ROOT.resolve("interlock-%s/target/interlock-%s-%s-%s.jar"
        .formatted(name, name, Installation.VERSION, classifier));
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }

  private static ModuleDescriptor module(String name) throws Exception {
    return ModuleFinder.of(installed(name, "jar")).findAll().iterator().next().descriptor();
  }

  private static Path installed(String name, String extension) throws Exception {
    String artifact = "interlock-" + name;
    return Installation.get()
        .group()
        .resolve(Path.of(artifact, Installation.VERSION))
        .resolve(artifact + "-" + Installation.VERSION + "." + extension);
  }

  private static List<String> artifacts(List<String> names) {
    return names.stream().map(name -> "interlock-" + name).toList();
  }

  private static List<String> with(List<String> names, String more) {
    return Stream.concat(names.stream(), Stream.of(more)).toList();
  }
}
