package dev.interlock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest {
  private static final Pattern CALL = Pattern.compile("\\binterlock ([^)>\\n]*(?:\\)[^\\n]+)?)");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  static Stream<String> commands() {
    return Stream.concat(Stream.of(""), Main.commandLine().getSubcommands().keySet().stream())
        .filter(name -> !name.equals("help"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpFitsAScreenAndHasExamplesThatParse(String command) {
    assertThat(execute((command + " --help").strip().split(" "))).isZero();

    String help = out.toString();
    assertThat(help.lines()).allMatch(line -> line.length() <= 80);
    assertThat(help).doesNotContain("\033", "\n\n\n").contains("\nExamples:\n");
    String examples = help.substring(help.indexOf("Examples:")).replace("\\\n", "");
    List<String> calls =
        CALL.matcher(examples).results().map(call -> call.group(1)).toList();
    assertThat(calls).isNotEmpty().allSatisfy(call -> {
      assertThat(call).startsWith(command);
      assertThat(Main.commandLine().parseArgs(words(call)).hasSubcommand()).isTrue();
    });
  }

  @Test
  void aMistypedCommandGetsASuggestionAndNotTheWholeHelp() {
    assertThat(execute("chek")).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(err.toString())
        .contains("'chek'", "Did you mean: interlock check", "See 'interlock --help'")
        .doesNotContain("Usage");
  }

  @Test
  void noCommandAtAllGetsTheHelp() {
    assertThat(execute()).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(err.toString()).contains("Usage: interlock", "diagnose");
  }

  private int execute(String... arguments) {
    return Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }

  private static String[] words(String call) {
    return WORD.matcher(call)
        .results()
        .map(word -> word.group(1) == null ? word.group(2) : word.group(1))
        .toArray(String[]::new);
  }
}
