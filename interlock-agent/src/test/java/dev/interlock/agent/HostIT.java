package dev.interlock.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.agent.programs.Host;
import dev.interlock.agent.programs.Retries;
import dev.interlock.agent.programs.Strained;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jacoco.agent.rt.RT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mockito.Mockito;

/** The agent leaves its host as it was, wherever that keeps its classes. */
class HostIT {
  private static final List<String> PRINT_COMPILATION = List.of(
      "-Xbatch",
      "-XX:CompileCommand=quiet",
      "-XX:CompileCommand=compileonly,*Host::hot*",
      "-XX:+PrintCompilation");

  @TempDir
  Path folder;

  @Test
  void outputIsTheSameAndNoFileIsLeft() throws Exception {
    try (AgentJvm bare = AgentJvm.start(folder, List.of(), null, Host.class, "observable");
        AgentJvm watched = AgentJvm.start(folder, List.of(), "", Host.class, "observable")) {
      assertThat(watched.output()).contains("NullPointerException").isEqualTo(bare.output());
    }
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile)).allMatch(file -> file.endsWith("output"));
    }
  }

  @Test
  void aLoopThatAssignsInItsTestIsUnchanged() throws Exception {
    try (AgentJvm jvm = AgentJvm.start(folder, List.of(), "", Retries.class)) {
      assertThat(jvm.output()).isEqualTo("[4, 3, first, second, 6]");
    }
  }

  @Test
  void theHookInsideAForkJoinQueueHasNoClassToLoad() throws Exception {
    try (AgentJvm jvm = AgentJvm.start(folder, List.of("-verbose:class"), "", Retries.class)) {
      assertThat(jvm.output().lines().takeWhile(line -> !line.contains("programs.Retries ")))
          .anyMatch(line -> line.contains("track.ForkJoins "));
    }
  }

  @Test
  void oldClassesAreWovenAndTheOthersListed() throws Exception {
    // Named twice, as when a build names it and so does `interlock run`.
    List<String> again = List.of("-javaagent:" + AgentJvm.JAR);
    try (AgentJvm jvm = AgentJvm.start(folder, again, "", Host.class, "oddClasses")) {
      Report report = jvm.finalReport();

      assertThat(report.findings()).singleElement().asString().contains("monitor Old.class");
      assertThat(report.notCovered())
          .satisfiesExactly(
              hidden -> assertThat(hidden).startsWith("Hidden: its class loader hides"),
              huge -> assertThat(huge).startsWith("Huge: ").contains("too large"));
      assertThat(report.notes()).anyMatch(note -> note.contains("They run apart"));
    }
  }

  @Test
  void noLockThreadOrClassLoaderIsKeptAlive() throws Exception {
    try (AgentJvm jvm = AgentJvm.start(folder, List.of(), "", Host.class, "collectable")) {
      assertThat(jvm.output()).isEmpty();
    }
  }

  @Test
  void aFullHeapAndAnInterruptChangeNothing() throws Exception {
    List<String> small = List.of("-Xmx24m", "-XX:+UseSerialGC");
    // This is about the hooks. Whether the agent's threads start up on the full heap would be luck.
    try (AgentJvm jvm = AgentJvm.start(folder, small, ",idle-millis=600000", Strained.class)) {
      // The JDK itself prints this if a class is loaded while the heap has no room for its bytes.
      assertThat(jvm.output().lines()).allMatch(line -> line.contains("JPLISAgent.c"));
      assertThat(jvm.finalReport().findings()).singleElement().asString().contains("afterwards");
    }
  }

  @Test
  void bothCompilersTakeWovenMethods() throws Exception {
    try (AgentJvm jvm = AgentJvm.start(folder, PRINT_COMPILATION, "", Host.class, "hot")) {
      assertCompiled(jvm.output());
    }
  }

  @Test
  void worksBesideJacocoAndMockito() throws Exception {
    Path coverage = folder.resolve("jacoco.exec");
    List<String> agents = List.of(
        "-javaagent:" + jarOf(RT.class) + "=includes=*.programs.*,destfile=" + coverage,
        "-javaagent:" + jarOf(Mockito.class));
    try (AgentJvm jvm = AgentJvm.start(folder, agents, "", Host.class, "mocked")) {
      assertThat(jvm.output()).contains("paid 7");
      Report report = jvm.finalReport();
      assertThat(report.findings()).singleElement().asString().contains("Account.pay");
      assertThat(report.notCovered()).allMatch(what -> what.contains("sampled"));
    }
    assertThat(coverage).isNotEmptyFile();
  }

  @Test
  void worksInANamedModule() throws Exception {
    Path descriptor = Files.writeString(folder.resolve("module-info.java"), "module shop {}");
    Path main = Files.writeString(folder.resolve("Main.java"), """
        package shop;
        class Main {
          static volatile boolean done;
          static boolean isDone() { return done; }
          static void nest(Object a, Object b) { synchronized (a) { synchronized (b) { done = true; } } }
          public static void main(String[] arguments) {
            new Thread(() -> { while (!isDone()) Thread.yield(); nest("b", "a"); Runtime.getRuntime().halt(0); }).start();
            nest("a", "b");
          }
        }
        """);
    String classes = folder.resolve("classes").toString();
    assertThat(ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(System.out, System.err, "-d", classes, descriptor.toString(), main.toString()))
        .isZero();

    try (AgentJvm jvm = AgentJvm.start(
        folder,
        List.of(
            "--limit-modules", "shop,java.instrument", "-p", classes, "-m", "shop/shop.Main"))) {
      assertThat(jvm.finalReport().findings())
          .singleElement()
          .asString()
          .contains("shop.Main.nest");
    }
  }

  @Test
  void anUnwritableFolderAndAPortInUseLoseNothing() throws Exception {
    Path spare = Files.createDirectory(folder.resolve("spare"));
    Path file = Files.createFile(folder.resolve("file"));
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        AgentJvm jvm = AgentJvm.start(
            folder,
            List.of("-Djava.io.tmpdir=" + spare),
            ",out=" + file + ",stall-millis=1,port=" + taken.getLocalPort(),
            Host.class,
            "crossedQueues")) {
      Report report = jvm.savingIn(spare).awaitReport(saved -> !saved.findings().isEmpty());

      assertThat(report.notes()).anyMatch(note -> note.contains("could not serve on port"));
      assertThat(report.findings()).singleElement().satisfies(stall -> {
        assertThat(stall.kind()).isEqualTo(Kind.STALL);
        assertThat(stall.summary()).contains("room in a queue");
        assertThat(stall.threads())
            .extracting(Participant::name)
            .containsExactlyInAnyOrder("left", "right");
      });
      assertThat(jvm.outputSoFar()).isEmpty();
    }
  }

  @Test
  void aBadOptionIsNamed() throws Exception {
    try (AgentJvm jvm = AgentJvm.start(folder, List.of(), ",prot=1", Host.class, "hot")) {
      assertThat(jvm.exitCode()).isEqualTo(2);
      assertThat(jvm.outputSoFar()).startsWith("interlock: the agent has no option \"prot\"");
    }
  }

  private static void assertCompiled(String log) {
    assertThat(log).doesNotContain("COMPILE SKIPPED");
    for (String method : List.of("hotBlocks", "hotMethod")) {
      assertThat(log).containsPattern(" 3 +\\S+::" + method).containsPattern(" 4 +\\S+::" + method);
    }
  }

  private static Path jarOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
