package dev.interlock.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.cli.ExitCode;
import dev.interlock.cli.Main;
import dev.interlock.diagnosis.report.ReportJson;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final String CLEAN = "void count() { lock.run(value -> value[0]++); }";
  private static final String FAULTY = CLEAN + "\nvoid twice() { lock.run(value -> count()); }";

  @TempDir
  Path folder;

  private StringWriter output;

  private int interlock(Object... arguments) {
    output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    return Main.commandLine()
        .setOut(writer)
        .setErr(writer)
        .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
  }

  private Path compile(String members) throws IOException {
    Path source = Files.writeString(
        folder.resolve("Shop.java"),
        "import dev.interlock.lock.Mutex; class Shop { Mutex<int[]> lock = Mutex.of(\"stock\", new int[1]);\n"
            + members + "}");
    Path classes = folder.resolve("classes");
    assertThat(ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
        .isZero();
    return classes;
  }

  @Test
  void aFindingIsPrintedWithItsFileAndWrittenInEveryForm() throws IOException {
    Path out = folder.resolve("out");

    assertThat(interlock("check", "--out", out, "--sources", folder, compile(FAULTY)))
        .isEqualTo(ExitCode.FINDINGS);

    assertThat(output.toString()).contains("at Shop.twice(Shop.java:3)", "Shop.java:2: reentry: ");
    assertThat(ReportJson.read(out.resolve("findings.json")).findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.REENTRY);
    assertThat(out.resolve("findings.sarif")).content().contains("reentry");
    assertThat(out.resolve("report.html")).isNotEmptyFile();
  }

  @Test
  void aBaselineAcceptsWhatItListsAndNothingNew() throws IOException {
    Path baseline = folder.resolve("baseline.txt");
    Path classes = compile(FAULTY);
    assertThat(interlock("check", classes, "--baseline", baseline)).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(interlock("check", classes, "--baseline", baseline, "--update-baseline"))
        .isZero();

    assertThat(interlock("check", compile("\n\n" + FAULTY), "--baseline", baseline))
        .isZero();
    assertThat(interlock(
            "check", compile(FAULTY + "void leak() { lock.lock(); }"), "--baseline", baseline))
        .isEqualTo(ExitCode.FINDINGS);
    assertThat(output.toString()).contains("guard-scope").doesNotContain("reentry");
  }

  @Test
  void whatCannotBeReadIsNoPass() throws IOException {
    assertThat(interlock("check", folder)).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(output.toString()).contains("holds no classes");

    Path classes = compile(CLEAN);
    assertThat(interlock("check", classes)).isZero();
    Files.writeString(classes.resolve("Broken.class"), "text");
    assertThat(interlock("check", classes)).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(output.toString()).contains("Broken.class");
  }

  @Test
  void sitesPrintsTheTableAndChecksItsCopy() throws IOException {
    assertThat(interlock("sites", compile(CLEAN))).isZero();
    assertThat(output.toString()).contains("| `stock` | - | Mutex |");
    Path copy = Files.writeString(folder.resolve("SITES.md"), output.toString());

    assertThat(interlock("sites", compile("\n" + CLEAN), "--check", copy)).isZero();
    assertThat(interlock("sites", compile(FAULTY), "--check", copy)).isEqualTo(ExitCode.FINDINGS);
    assertThat(output.toString()).contains("`Shop.twice`");
  }
}
