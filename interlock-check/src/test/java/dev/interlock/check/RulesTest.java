package dev.interlock.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.util.concurrent.Future;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks the programs under {@code resources/cases}. A line that ends in {@code // <- kind} is part
 * of one finding of that kind, and there is no other: what is not marked is correct, however it
 * looks.
 */
class RulesTest {
  private static final String MARK = "// <- ";

  @TempDir
  Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"order", "reentry", "async", "guards", "loops", "foreign", "points", "jdk"})
  void findsWhatIsMarkedAndNothingElse(String name) throws IOException {
    Path source = Fixtures.resource(name + ".java");
    Report report = Fixtures.check(Fixtures.compile(source, folder.resolve("debug")));
    Report bare = Fixtures.check(Fixtures.compile(source, folder.resolve("bare"), "-g:none"));

    assertMatches(report.findings(), source);
    assertThat(bare.findings().stream().map(Finding::kind))
        .as("without debug information")
        .containsExactlyInAnyOrderElementsOf(
            report.findings().stream().map(Finding::kind).toList());
  }

  @Test
  void nettyOnTheClassPathChangesNothing() throws Exception {
    Path source = Fixtures.resource("loops.java");
    List<Path> netty = new ArrayList<>();
    for (Class<?> type : List.of(Channel.class, Future.class, ByteBuf.class)) {
      netty.add(Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()));
    }

    Report report =
        Fixtures.check(new Inputs(List.of(Fixtures.compile(source, folder)), netty, List.of()));

    assertMatches(report.findings(), source);
  }

  @Test
  void theChainNamesEachAccessorAndTheCallerThatSuppliesTheLocks() throws IOException {
    Path classes = Fixtures.compile("""
        class A {
          static final LockOrder ORDER = LockOrder.of("first > second");
          final Mutex<int[]> first = ORDER.mutex("first", new int[1]);
          final Mutex<int[]> second = ORDER.mutex("second", new int[1]);
          Guard<int[]> inner() { return second.lock(); }
          Guard<int[]> outer() { return inner(); }
          void byAccessors() { try (Guard<int[]> s = outer(); Guard<int[]> f = first.lock()) {} }
          static void both(Mutex<int[]> x, Mutex<int[]> y) { try (var g = x.lock(); var h = y.lock()) {} }
          static void relay(Mutex<int[]> x, Mutex<int[]> y) { both(x, y); }
          void byArguments() { relay(second, first); }
        }
        """, folder.resolve("classes"));

    assertThat(Fixtures.check(classes).findings().stream().map(Fixtures::methods))
        .containsExactly(
            List.of("A.byAccessors", "A.outer", "A.inner"),
            List.of("A.both", "A.relay", "A.byArguments"));
  }

  @Test
  void readsKotlin() throws IOException {
    Path[] sources = {Fixtures.resource("Kotlin.kt"), Fixtures.resource("KotlinJdk.kt")};
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    ExitCode exitCode = new K2JVMCompiler()
        .exec(
            new PrintStream(errors, true, StandardCharsets.UTF_8),
            "-no-stdlib",
            "-no-reflect",
            "-cp",
            Fixtures.CLASS_PATH,
            "-d",
            folder.toString(),
            sources[0].toString(),
            sources[1].toString());
    assertThat(exitCode).as(errors.toString(StandardCharsets.UTF_8)).isEqualTo(ExitCode.OK);

    List<Finding> findings = Fixtures.check(folder).findings();
    assertMatches(findings, sources);
    int lastLine = Files.readAllLines(sources[0]).size();
    assertThat(findings.stream().flatMap(finding -> finding.locations().stream()))
        .allSatisfy(location -> assertThat(location.line()).isLessThanOrEqualTo(lastLine));
  }

  @Test
  void whatIsOnlyWorthALookIsANote() throws IOException {
    for (String name : List.of("guards", "points", "reentry", "order", "jdk")) {
      Fixtures.compile(Fixtures.resource(name + ".java"), folder);
    }

    assertThat(Fixtures.check(folder).notes())
        .anyMatch(note -> note.contains("after its last use") && note.contains("Cache.idle"))
        .noneMatch(note -> note.contains("Cache.lentToAHelper"))
        .anyMatch(note -> note.contains("arms the yield point \"points::sites::after_close\""))
        .noneMatch(note -> note.contains("before_read") || note.contains("after_open"))
        .anyMatch(note -> note.contains("if many conditions") && note.contains("Pages.checkpoint"))
        .anyMatch(note -> note.contains("two locks named \"account\""))
        .anyMatch(note -> note.contains("order.Correct gives no reason"));
  }

  private static void assertMatches(List<Finding> findings, Path... sources) throws IOException {
    List<Finding> unmatched = new ArrayList<>(findings);
    List<String> problems = new ArrayList<>();
    for (Path source : sources) {
      List<String> lines = Files.readAllLines(source);
      for (int i = 0; i < lines.size(); i++) {
        String line = lines.get(i);
        if (line.contains(MARK)) {
          String kind = line.substring(line.indexOf(MARK) + MARK.length());
          String place = "(" + source.getFileName() + ":" + (i + 1) + ")";
          unmatched.stream()
              .filter(finding -> finding.kind().id().equals(kind)
                  && finding.locations().toString().contains(place))
              .findFirst()
              .ifPresentOrElse(unmatched::remove, () -> problems.add("MISSED " + line.strip()));
        }
      }
    }
    unmatched.forEach(finding -> problems.add("FALSE " + finding));
    assertThat(problems).isEmpty();
  }
}
