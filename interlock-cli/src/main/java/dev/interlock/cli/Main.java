package dev.interlock.cli;

import dev.interlock.cli.check.CheckCommand;
import dev.interlock.cli.check.SitesCommand;
import dev.interlock.cli.demo.DemoCommand;
import dev.interlock.cli.diagnose.DiagnoseCommand;
import dev.interlock.cli.run.RunCommand;
import dev.interlock.cli.watch.WatchCommand;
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
  private static final List<Class<?>> COMMANDS = List.of(
      DemoCommand.class,
      RunCommand.class,
      DiagnoseCommand.class,
      WatchCommand.class,
      CheckCommand.class,
      SitesCommand.class);

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  /** Returns the command with all its subcommands. */
  public static CommandLine commandLine() {
    CommandLine line = new CommandLine(new Main());
    COMMANDS.forEach(line::addSubcommand);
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
