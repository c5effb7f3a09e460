package dev.interlock.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Await;
import dev.interlock.testing.Child;
import dev.interlock.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real launcher under {@code script}, which gives it a terminal. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems' script has other flags")
class TerminalIT {
  private static final String COLOUR = "\033\\[[\\d;]+m";

  @TempDir
  Path folder;

  @Test
  void helpHasColourOnlyOnATerminalThatWantsIt() throws Exception {
    assertThat(screen("interlock --help")).containsPattern(COLOUR);
    assertThat(screen("interlock --help | cat; NO_COLOR=1 interlock -h; TERM=dumb interlock -h"))
        .contains("Usage")
        .doesNotContain("\033");
  }

  @Test
  void theReportOfRunHasColourByStandardErrorAlone() throws Exception {
    String run = "interlock run -- \"$JAVA_HOME/bin/java\" --version";
    assertThat(screen(run + " >out.txt")).containsPattern(COLOUR + "Nothing found");
    assertThat(screen(run + " 2>err.txt")).doesNotContain("\033");
    assertThat(folder.resolve("err.txt"))
        .content()
        .contains("Nothing found")
        .doesNotContain("\033");
  }

  @Test
  void progressIsOnStandardErrorAndIsWiped() throws Exception {
    String screen = screen(Child.javaCommand(SlowWork.class, "-Dinterlock.terminals=err").stream()
        .collect(Collectors.joining("' '", "'", "' screen.txt >out.txt")));
    assertThat(screen).contains("Working (").endsWith(" s)\r\033[K");
    assertThat(folder.resolve("out.txt")).hasContent("done");
  }

  @Test
  void progressIsNotShownWithoutATerminal() throws Exception {
    assertThat(Child.java(SlowWork.class).in(folder).output()).isEqualTo("done\n");
  }

  private String screen(String commands) throws Exception {
    Path bin = Path.of("target/dist/bin").toAbsolutePath();
    return Child.of(Programs.require("script"), "--quiet", "--flush", "-c", commands, "screen.txt")
        .environment(Map.of(
            "PATH", bin + ":" + System.getenv("PATH"),
            "SHELL", "/bin/sh",
            "TERM", "xterm",
            "NO_COLOR", ""))
        .in(folder)
        .output();
  }

  /**
   * Works until the screen in a file shows progress, or for longer than the delay if given none.
   */
  public static final class SlowWork {
    public static void main(String[] screen) throws Exception {
      try (Progress progress = Progress.show("Working")) {
        if (screen.length == 0) {
          Thread.sleep(1000); // Elapsed time is the subject.
        } else {
          Await.until(() -> Files.readString(Path.of(screen[0])).contains("Working ("));
        }
      }
      System.out.println("done");
    }
  }
}
