package dev.interlock.cli;

import dev.interlock.cli.check.CheckCommand;
import dev.interlock.cli.check.SitesCommand;
import dev.interlock.cli.demo.DemoCommand;
import dev.interlock.cli.diagnose.DiagnoseCommand;
import dev.interlock.cli.run.RunCommand;
import dev.interlock.cli.terminal.Style;
import dev.interlock.cli.terminal.Terminal;
import dev.interlock.cli.watch.WatchCommand;
import dev.interlock.internal.Text;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the {@code interlock} command. */
@Command(
    name = "interlock",
    header = "Makes hangs and races in JVM services preventable, visible and repeatable.",
    synopsisSubcommandLabel = "COMMAND",
    commandListHeading = "%nCommands:%n",
    exitCodeList = {ExitCode.CLEAN_HELP, ExitCode.BAD_INPUT_HELP, ExitCode.FINDINGS_HELP},
    footer = {
      "  interlock demo",
      "  interlock diagnose 4242",
      "  interlock run -- mvn test",
      "  interlock check target/classes",
      "  interlock help run"
    })
public final class Main {
  private static final List<Class<?>> COMMANDS = List.of(
      DemoCommand.class,
      RunCommand.class,
      DiagnoseCommand.class,
      WatchCommand.class,
      CheckCommand.class,
      SitesCommand.class,
      CompletionCommand.class);

  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length == 1 && arguments[0].equals("--version")) {
      System.out.println(version()); // Starting picocli takes longer than starting the JVM.
    } else {
      System.exit(commandLine(neededFor(arguments)).execute(arguments));
    }
  }

  private static String version() {
    return "interlock " + Main.class.getPackage().getImplementationVersion();
  }

  /** Reading a command's options is slow, so only help and completion get every command. */
  private static List<Class<?>> neededFor(String[] arguments) {
    String first = arguments.length == 0 ? "" : arguments[0];

    return COMMANDS.stream()
        .filter(command -> command != CompletionCommand.class)
        .filter(command -> command.getAnnotation(Command.class).name().equals(first))
        .findFirst()
        .map(List::<Class<?>>of)
        .orElse(COMMANDS);
  }

  /** Returns the command with all its subcommands. */
  public static CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  private static CommandLine commandLine(List<Class<?>> commands) {
    CommandLine line = new CommandLine(new Main());
    commands.forEach(line::addSubcommand);
    addHelp(line);
    line.getSubcommands().values().forEach(Main::addHelp);
    return line.addSubcommand(new HelpCommand())
        .setExpandAtFiles(false)
        .setColorScheme(colours(Terminal.OUT))
        .setParameterExceptionHandler(Main::explainUsage)
        .setExecutionExceptionHandler(Main::explainInput);
  }

  /** Gives every command's help one layout. A command's footer is its examples. */
  private static void addHelp(CommandLine line) {
    UsageMessageSpec usage = line.getCommandSpec()
        .mixinStandardHelpOptions(true)
        .versionProvider(new Version())
        .usageMessage()
        .synopsisHeading("%nUsage: ")
        .abbreviateSynopsis(true)
        .parameterListHeading("%n")
        .optionListHeading("%nOptions:%n")
        .sortOptions(false)
        .footerHeading("%nExamples:%n");
    if (usage.description().length > 0) {
      usage.descriptionHeading("%n");
    }
    if (!usage.exitCodeList().isEmpty()) {
      usage.exitCodeListHeading("%nExit codes:%n");
    }
  }

  private static Help.ColorScheme colours(Terminal terminal) {
    return Help.defaultColorScheme(terminal.hasColour() ? Ansi.ON : Ansi.OFF);
  }

  private static int explainUsage(ParameterException failure, String[] arguments) {
    CommandLine line = failure.getCommandLine();
    PrintWriter err = line.getErr();
    if (arguments.length == 0) {
      line.usage(err, colours(Terminal.ERR));
    } else {
      complain(failure, err);
      UnmatchedArgumentException.printSuggestions(failure, err);
      err.println("See '" + line.getCommandSpec().qualifiedName() + " --help'.");
    }
    return ExitCode.BAD_INPUT;
  }

  private static int explainInput(Exception failure, CommandLine line, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof BadInputException)) {
      throw failure;
    }
    complain(failure, line.getErr());
    return ExitCode.BAD_INPUT;
  }

  private static void complain(Exception failure, PrintWriter err) {
    err.println(Terminal.ERR.paint(Style.BAD, "interlock:") + " "
        + Text.printable(String.valueOf(failure.getMessage())));
  }

  private static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {version()};
    }
  }
}
