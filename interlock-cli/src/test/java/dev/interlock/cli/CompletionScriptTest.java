package dev.interlock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Child;
import dev.interlock.testing.Programs;
import org.junit.jupiter.api.Test;

class CompletionScriptTest {
  private static final String TYPE = """
      compopt() { echo "the shell's own completion of files is changed"; }
      for typed in "$@"; do
        COMP_LINE="interlock $typed" COMP_WORDS=(interlock $typed)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_interlock
        echo "[${COMPREPLY[*]}]"
      done
      """;

  @Test
  void offersCommandsAndOptionsAndLeavesFilesToTheShell() throws Exception {
    String script = CompletionScript.of(Main.commandLine().getCommandSpec()) + TYPE;

    String offers = Child.of(Programs.require("bash"), "-c", script, "bash")
        .arguments("--v", "help wa", "diagnose check --no", "diagnose d", "run -- mvn --")
        .output();

    assertThat(offers.lines())
        .containsExactly("[--version]", "[watch]", "[--no-probe]", "[]", "[]");
  }
}
