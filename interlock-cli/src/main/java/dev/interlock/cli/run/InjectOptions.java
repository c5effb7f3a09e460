package dev.interlock.cli.run;

import dev.interlock.agent.internal.RunFolder;
import dev.interlock.cli.BadInputException;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.InjectionFlag;
import dev.interlock.internal.point.InjectionTarget;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** {@code --inject}. A target has to match in one of the command's JVMs, not in each. */
final class InjectOptions {
  @Option(
      names = "--inject",
      paramLabel = "TARGET=ACTIONS",
      description = {
        "Put a failpoint into any method, or with TARGET=until(TARGET) hold threads there until one"
            + " has reached the other target. May be repeated.",
        "A target is CLASS#METHOD@POSITION; the positions are entry, exit, lock, after-lock,"
            + " call:METHOD and after-call:METHOD."
      })
  private List<String> flags = new ArrayList<>();

  private final Set<InjectionTarget> targets = new LinkedHashSet<>();

  /** What the JVMs have said, by the ending of the file and the target. */
  private final Map<String, List<String>> verdicts = new HashMap<>();

  /** Refuses a malformed flag before anything runs. */
  void check() {
    try {
      flags.forEach(flag -> targets.addAll(InjectionFlag.parse(flag).targets()));
    } catch (IllegalArgumentException bad) {
      throw new BadInputException("--inject: " + bad.getMessage(), bad);
    }
  }

  /** Returns what to append to the agent's options. */
  String forAgent() {
    return flags.stream().map(flag -> ",inject=" + flag).collect(Collectors.joining());
  }

  void readVerdicts(Path folder) {
    for (String ending : List.of(
        InjectionFlag.MATCHED,
        InjectionFlag.UNMATCHED,
        InjectionFlag.NOT_LOADED,
        RunFolder.REACHED)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + ending)) {
        for (Path file : files) {
          String[] parts = (Files.readString(file) + "\n").split("\n", 2);
          verdicts
              .computeIfAbsent(ending + parts[0], key -> new ArrayList<>())
              .add(parts[1].strip());
        }
      } catch (IOException failure) {
        throw new BadInputException("cannot read what a JVM has injected: " + failure, failure);
      }
    }
  }

  /** Prints an error for each target that no JVM matched, and returns whether there is one. */
  boolean explainUnmatched(PrintWriter err) {
    List<InjectionTarget> unmatched = targets.stream()
        .filter(target -> said(InjectionFlag.MATCHED, target).isEmpty())
        .toList();
    // A JVM that refuses a target at its start says why itself, and never gets to the others.
    boolean refused = unmatched.stream()
        .anyMatch(target -> said(InjectionFlag.UNMATCHED, target).contains(""));
    if (!refused) {
      unmatched.forEach(target -> err.println("interlock: " + problem(target)));
      err.flush();
    }
    return !unmatched.isEmpty();
  }

  /** Prints an error for each point that no thread reached, and returns whether there is one. */
  boolean explainUnreached(PrintWriter err) {
    List<InjectionTarget> unreached = targets.stream()
        .filter(target -> said(RunFolder.REACHED, target).isEmpty())
        .toList();
    unreached.forEach(target ->
        err.println("interlock: " + RunFolder.NOT_REACHED + Text.quoted(target.toString())));
    err.flush();
    return !unreached.isEmpty();
  }

  private String problem(InjectionTarget target) {
    List<String> classes = said(InjectionFlag.NOT_LOADED, target).stream()
        .flatMap(String::lines)
        .distinct()
        .toList();
    return said(InjectionFlag.UNMATCHED, target).stream()
        .findFirst()
        .orElseGet(() -> InjectionFlag.neverLoaded(target, classes));
  }

  private List<String> said(String ending, InjectionTarget target) {
    return verdicts.getOrDefault(ending + target, List.of());
  }
}
