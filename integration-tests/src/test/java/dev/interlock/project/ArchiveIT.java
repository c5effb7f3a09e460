package dev.interlock.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Child;
import dev.interlock.testing.Child.Ended;
import dev.interlock.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command, unpacked in a path with spaces and run through a link to a link. */
class ArchiveIT {
  @TempDir
  static Path folder;

  private static Path home;
  private static Path link;
  private static Path work;

  @BeforeAll
  static void unpack() throws Exception {
    Path tools = Files.createDirectory(folder.resolve("my tools"));
    Child.of("tar", "xzf", Installation.get().archive().toString()).in(tools).output();
    home = tools.resolve("interlock-" + Installation.VERSION);
    Path first = Files.createSymbolicLink(folder.resolve("first"), home.resolve("bin/interlock"));
    link = Files.createDirectory(folder.resolve("my bin")).resolve("interlock");
    Files.createSymbolicLink(link, link.getParent().relativize(first));

    work = Files.createDirectory(folder.resolve("my work"));
    for (String program : List.of("Bank", "Invoices", "Warehouse")) {
      int code = ToolProvider.findFirst("javac")
          .orElseThrow()
          .run(
              System.out,
              System.err,
              "-proc:none",
              "-cp",
              home.resolve("lib/interlock-core.jar").toString(),
              "-d",
              work.resolve("my classes").toString(),
              Checkout.ROOT.resolve("examples/tutorials/" + program + ".java").toString());
      assertThat(code).isZero();
    }
  }

  @Test
  void itHasOneTopFolderAndBothLaunchers() throws Exception {
    assertThat(home.getParent().toFile().list())
        .containsExactly(home.getFileName().toString());
    assertThat(home.resolve("bin/interlock.cmd"))
        .content()
        .contains("conf\\jvm.options", "\r\n")
        .doesNotContainPattern("(?<!\r)\n");
    assertThat(List.of("LICENSE", "docs/install.md", "monitoring/alerts.yml"))
        .allSatisfy(file -> assertThat(home.resolve(file)).isNotEmptyFile());
    assertThat(interlock("--version").output())
        .isEqualTo("interlock " + Installation.VERSION + "\n");
  }

  @Test
  void demoCatchesEveryFault() throws Exception {
    assertThat(interlock("demo")
            .environment(Map.of("INTERLOCK_OPTS", "-Djava.io.tmpdir=" + folder))
            .output())
        .contains("Every fault was caught");
  }

  @Test
  void runPredictsADeadlockAndLeavesTheUsersOptionsToTheirJvm() throws Exception {
    Ended run = interlock("run", "--out", "my run", "--", Child.javaProgram())
        .arguments("-XX:+PrintCommandLineFlags", "-cp", "my classes", "Bank")
        .environment(Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC"))
        .run();

    assertFound(run, "deadlock (predicted)");
    assertThat(run.output())
        .containsOnlyOnce("Picked up JAVA_TOOL_OPTIONS")
        .containsPattern("(?m)^-XX:.*-XX:\\+UseParallelGC");
    assertThat(work.resolve("my run/report.html")).content().contains("Bank.transfer");
  }

  @Test
  void diagnoseExplainsALiveJvm() throws Exception {
    try (Terminal terminal = new Terminal(work)) {
      terminal.type("java -cp 'my classes' Invoices &", List.of("rendering"));
      terminal.type("'" + link + "' diagnose $!; echo exit $?", List.of("starvation: ", "exit 3"));
    }
  }

  @Test
  void checkFindsABrokenOrder() throws Exception {
    assertFound(interlock("check", "my classes").run(), "order-violation");
  }

  @Test
  void bashCompletesCommandsAndOptions() throws Exception {
    assertThat(home.resolve("completion/interlock.bash"))
        .hasContent(interlock("completion").output());
    assertThat(completions("di")).isEqualTo("diagnose");
    assertThat(completions("run --con")).isEqualTo("--confirm");
  }

  @Test
  void aMissingOrOldJavaIsNamed() throws Exception {
    Path jdk = Files.createDirectories(folder.resolve("old jdk/bin")).getParent();
    Child version = interlock("--version").environment(Map.of("JAVA_HOME", jdk.toString()));
    assertThat(version.run().output()).contains("cannot find", "JDK 17 or later");

    Files.writeString(jdk.resolve("release"), "JAVA_VERSION=\"11.0.2\"\n");
    assertThat(Files.createFile(jdk.resolve("bin/java")).toFile().setExecutable(true))
        .isTrue();
    Ended old = version.run();
    assertThat(old.output()).contains("too old", "JDK 17 or later");
    assertThat(old.code()).isEqualTo(2);
  }

  private static String completions(String typed) throws Exception {
    String script = """
        source "$1"
        COMP_LINE="interlock $2" COMP_WORDS=(interlock $2)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_interlock
        echo "${COMPREPLY[*]}"
        """;
    return Child.of(Programs.require("bash"), "-c", script, "bash")
        .arguments(home.resolve("completion/interlock.bash").toString(), typed)
        .output()
        .strip();
  }

  private static void assertFound(Ended ended, String finding) {
    assertThat(ended.output()).contains(finding);
    assertThat(ended.code()).as(ended.output()).isEqualTo(3);
  }

  private static Child interlock(String... arguments) {
    return Child.of(link.toString()).arguments(arguments).in(work);
  }
}
