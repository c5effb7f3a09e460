package dev.interlock.cli;

import dev.interlock.internal.Text;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point of the {@code interlock} command. */
@Command(
    name = "interlock",
    description = "Makes hangs and races in JVM services preventable, visible and repeatable.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  private static final List<String> COMMANDS = List.of(
      "demo.Demo", "run.Run", "diagnose.Diagnose", "watch.Watch", "check.Check", "check.Sites");

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  /** Returns the command with all its subcommands. */
  public static CommandLine commandLine() {
    CommandLine line = new CommandLine(new Main());
    for (String command : COMMANDS) {
      try {
        line.addSubcommand(Class.forName("dev.interlock.cli." + command + "Command"));
      } catch (ClassNotFoundException absent) {
        // This build has no such command.
      }
    }
    return line.setExpandAtFiles(false).setExecutionExceptionHandler(Main::explain);
  }

  private static int explain(Exception failure, CommandLine line, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof BadInputException)) {
      throw failure;
    }
    line.getErr().println("interlock: " + Text.printable(String.valueOf(failure.getMessage())));
    return ExitCode.BAD_INPUT;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"interlock " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
