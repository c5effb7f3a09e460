package dev.interlock.cli;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Completes commands and options in bash and zsh, and leaves every other word to the shell's own
 * completion of files. The script that picocli generates changes a user's zsh options, and cannot
 * descend into a folder there.
 */
final class CompletionScript {
  private static final String SCRIPT = """
      # Completion of the interlock command. Source this file in bash or zsh.

      # Takes the arguments so far and the one being typed. Prints nothing where a file may follow.
      _interlock_words() {
        case " $1 " in *" -- "*) return ;; esac
        case $2 in
          -*)
            case ${1%%%% *} in
      %s
            esac ;;
          *) case $1 in '' | help) echo %s ;; esac ;;
        esac
      }

      if [ -n "${ZSH_VERSION-}" ]; then
        _complete_interlock() {
          local offered=
          compset -P '--*=' || offered=$(_interlock_words "${words[2,CURRENT-1]}" "$PREFIX")
          if [ -n "$offered" ]; then compadd -- ${=offered}; else _files; fi
        }
        whence compdef >/dev/null || { autoload -U compinit && compinit -i; }
        compdef _complete_interlock interlock
      else
        _complete_interlock() {
          local IFS=$' \\n' typed=${COMP_WORDS[COMP_CWORD]} offered
          offered=$(_interlock_words "${COMP_WORDS[*]:1:COMP_CWORD-1}" "$typed")
          COMPREPLY=($(compgen -W "$offered" -- "$typed"))
        }
        complete -o default -F _complete_interlock interlock
      fi
      """;

  private CompletionScript() {}

  static String of(CommandSpec root) {
    StringBuilder options = new StringBuilder(optionsOf("", root));
    root.subcommands()
        .forEach((name, command) ->
            options.append('\n').append(optionsOf(name, command.getCommandSpec())));
    return SCRIPT.formatted(options, quoted(root.subcommands().keySet()));
  }

  private static String optionsOf(String name, CommandSpec command) {
    List<String> names = command.options().stream()
        .filter(option -> !option.hidden())
        .flatMap(option -> List.of(option.names()).stream())
        .toList();
    return "        '" + name + "') echo " + quoted(names) + " ;;";
  }

  private static String quoted(Collection<String> words) {
    return words.stream().collect(Collectors.joining(" ", "'", "'"));
  }
}
