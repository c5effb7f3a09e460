package dev.interlock.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints the completion script. */
@Command(
    name = "completion",
    header = "Prints the completion script for bash and zsh.",
    footer = {
      "  source <(interlock completion)",
      "  interlock completion > ~/.local/share/bash-completion/completions/interlock"
    })
final class CompletionCommand implements Runnable {
  @Spec
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  private CommandSpec command;

  @Option(names = "--out", paramLabel = "FILE", description = "Write it to this file instead.")
  private @Nullable Path file;

  @Override
  public void run() {
    String script = CompletionScript.of(command.root());
    if (file == null) {
      PrintWriter out = command.commandLine().getOut();
      out.print(script);
      out.flush();
      return;
    }
    try {
      Files.writeString(file, script);
    } catch (IOException failure) {
      throw new BadInputException("cannot write " + file + ": " + failure, failure);
    }
  }
}
