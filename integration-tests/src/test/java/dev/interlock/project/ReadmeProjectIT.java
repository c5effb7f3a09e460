package dev.interlock.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds and runs the README's first project, from its text, against the installed libraries. */
class ReadmeProjectIT {
  private static final Pattern FILE = Pattern.compile("(?ms)^`([\\w/.]+)`:\\s+```\\w+\\n(.*?)^```");

  @TempDir
  Path folder;

  /**
   * With {@code main-module}, Surefire leaves the extension on the class path, beside a core that
   * is a module. With {@code test-module} too, everything is a module.
   */
  @ParameterizedTest(name = "JUnit {0}, {1}")
  @CsvSource({
    "5.14.5, class-path",
    "6.1.3,  class-path",
    "5.14.5, main-module",
    "6.1.3,  main-module test-module"
  })
  void itsTestPassesItsLockingIsCheckedAndItsWatchdogServes(String junit, String layout)
      throws Exception {
    SampleProject shop = fromTheReadme().add("layout-test");
    boolean modular = !layout.equals("class-path");
    if (modular) {
      for (String part : layout.split(" ", -1)) {
        shop.add(part);
      }
    }

    if (layout.contains("test-module")) {
      String launcher = Page.at("docs/install.md").blocks("xml").get(0).text();
      shop.edit("pom.xml", "\n  </dependencies>", launcher + "</dependencies>");
    }

    String log = Installation.get()
        .maven()
        .in(shop.folder(), "verify", "-Djunit.version=" + junit)
        .arguments("org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath")
        .arguments("-DincludeScope=runtime", "-Dmdep.outputFile=target/jars.txt")
        .output();

    assertThat(log)
        .containsPattern("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0.* shop.ShopTest")
        .contains("core is a module: " + modular, "junit-jupiter-api-" + junit)
        .contains("extension is a module: " + layout.contains("test-module"))
        .doesNotContain("[WARNING]", "in what was covered");
    assertThat(shop.resolve("target/classes/META-INF/interlock/points"))
        .content()
        .contains("shop::buy::");
    assertThat(shop.resolve("target/interlock-check/findings.json")).isNotEmptyFile();
    itsWatchdogServes(shop, modular ? "-p %s -m shop/shop.Shop" : "-cp %s shop.Shop");
  }

  private static void itsWatchdogServes(SampleProject shop, String launch) throws Exception {
    try (Terminal terminal = new Terminal(shop.folder())) {
      String path = "\"target/shop-1.jar:$(cat target/jars.txt)\"";
      String printed =
          terminal.type("sleep 600 | java " + launch.formatted(path) + " &", List.of("/v1/health"));
      Server dog = Server.announcedIn(printed, "localhost:");
      assertThat(dog.get("/v1/health")).contains("\"ok\"");
      assertThat(dog.get("/v1/findings")).contains("\"findings\"");
      assertThat(dog.get("/metrics")).contains("interlock_findings_total");
      assertThat(dog.get("/")).contains("<style", "</html>");
    }
  }

  private SampleProject fromTheReadme() throws Exception {
    SampleProject shop = new SampleProject(folder.resolve("my shop"));
    for (MatchResult file : FILE.matcher(Page.at("README.md").text()).results().toList()) {
      shop.write(file.group(1), file.group(2));
    }
    return shop;
  }
}
