package dev.interlock.cli.check;

import dev.interlock.check.Sites;
import dev.interlock.cli.BadInputException;
import dev.interlock.cli.ExitCode;
import dev.interlock.cli.terminal.Progress;
import dev.interlock.internal.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints the table of points and locks, or keeps a copy of it current. */
@Command(
    name = "sites",
    header = "Lists the points and locks in bytecode, as Markdown.",
    exitCodeList = {"0:Done.", ExitCode.BAD_INPUT_HELP, "3:The file of --check is out of date."},
    footer = {
      "  interlock sites target/classes --tests target/test-classes",
      "  interlock sites target/classes --tests target/test-classes --check SITES.md"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class SitesCommand implements Callable<Integer> {
  @Spec
  private CommandSpec command;

  @Mixin
  private InputOptions input;

  @Option(
      names = "--check",
      paramLabel = "FILE",
      description = "Exit with 3 unless the tables in this Markdown file are current.")
  private @Nullable Path checked;

  @Option(
      names = "--update",
      paramLabel = "FILE",
      description = "Write the tables into this Markdown file, and keep its other text.")
  private @Nullable Path updated;

  @Option(
      names = "--catalog",
      paramLabel = "DIR",
      description = "Write the catalog of point names under this class folder.")
  private @Nullable Path catalog;

  @Override
  public Integer call() {
    PrintWriter out = command.commandLine().getOut();
    try {
      return run(read(), out);
    } catch (FileSystemException failure) {
      throw new BadInputException("cannot write " + failure.getFile() + ": " + failure, failure);
    } catch (IOException failure) {
      throw new BadInputException(String.valueOf(failure.getMessage()), failure);
    } finally {
      out.flush();
    }
  }

  private Sites read() throws IOException {
    try (Progress progress = Progress.show("Reading the classes")) {
      return Sites.of(input.inputs());
    }
  }

  private int run(Sites sites, PrintWriter out) throws IOException {
    if (catalog != null) {
      out.println("Point names in the catalog: " + sites.writeCatalog(catalog));
    }
    if (updated != null) {
      sites.update(updated);
      out.println("Wrote " + Text.printable(updated.toString()));
    }
    if (checked != null) {
      List<String> differences = sites.differences(checked);
      out.println(Text.printable(checked.toString())
          + (differences.isEmpty() ? " is current." : " is out of date; --update rewrites it."));
      differences.forEach(row -> out.println(Text.printable(row)));
      return differences.isEmpty() ? ExitCode.CLEAN : ExitCode.FINDINGS;
    }
    if (catalog == null && updated == null) {
      out.print(sites.table());
    }
    return ExitCode.CLEAN;
  }
}
