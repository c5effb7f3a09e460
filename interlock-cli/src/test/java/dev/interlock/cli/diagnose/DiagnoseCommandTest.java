package dev.interlock.cli.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.cli.ExitCode;
import dev.interlock.cli.Main;
import dev.interlock.diagnosis.report.ReportJson;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnoseCommandTest {
  private static final String LEFT =
      "\"left\" Id=1 BLOCKED on a.B@1 owned by \"right\" Id=2\n\tat a.C.d(C.java:1)\n";
  private static final String RIGHT =
      "\"right\" Id=2 BLOCKED on a.B@2 owned by \"left\" Id=1\n\tat a.C.e(C.java:2)\n";

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir
  Path folder;

  private int run(String... arguments) {
    return Main.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }

  @Test
  void aDeadlockInAFileIsPrintedAndSaved() throws Exception {
    Path dump = Files.writeString(folder.resolve("dump.txt"), LEFT + RIGHT);

    assertThat(run("diagnose", "--out", folder.toString(), dump.toString()))
        .isEqualTo(ExitCode.FINDINGS);

    assertThat(out.toString()).contains("DEADLOCK DETECTED", "at a.C.d(C.java:1)");
    assertThat(ReportJson.read(folder.resolve("findings.json")).threadCount()).hasValue(2);
  }

  @Test
  void readsStandardInput() {
    InputStream original = System.in;
    System.setIn(new ByteArrayInputStream(LEFT.getBytes(StandardCharsets.UTF_8)));
    try {
      assertThat(run("diagnose", "-")).isEqualTo(ExitCode.CLEAN);
    } finally {
      System.setIn(original);
    }
    assertThat(out.toString()).contains("standard input, 1 thread");
  }

  @Test
  void aFileThatIsNoDumpIsNeverNothingFound() throws Exception {
    Path log = Files.writeString(folder.resolve("app.log"), "INFO started\n");

    assertThat(run("diagnose", log.toString())).isEqualTo(ExitCode.BAD_INPUT);

    assertThat(err.toString()).contains("app.log is not a thread dump");
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void badArgumentsNameTheirCause() {
    assertThat(run("diagnose", folder.resolve("absent").toString())).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(run("diagnose", folder.toString())).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(run("diagnose", "999999999")).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(run("diagnose", "--watch", "0", "999999999")).isEqualTo(ExitCode.BAD_INPUT);

    assertThat(err.toString())
        .contains("there is no file", "cannot read", "there is no process 999999999", "--watch");
  }
}
