package dev.interlock.cli;

import dev.interlock.diagnosis.internal.baseline.Baseline;
import dev.interlock.finding.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that accept known findings. */
public final class BaselineOptions {
  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Leave out the known findings that FILE lists.")
  private @Nullable Path file;

  @Option(
      names = "--update-baseline",
      description =
          "Accept everything found now: add it to the baseline, and drop this command's lines that match nothing.")
  private boolean update;

  private Baseline.Source source = Baseline.Source.CHECK;
  private @Nullable Baseline baseline;

  /**
   * Reads the baseline. Call this before the work, so that a bad file costs no time, and so that an
   * update never overwrites a file that is not a baseline.
   */
  public void load(Baseline.Source command) {
    source = command;
    if (file == null) {
      if (update) {
        throw new BadInputException("--update-baseline needs --baseline FILE");
      }
      return;
    }
    try {
      if (update) {
        Baseline.requireUpdatable(file);
      } else {
        baseline = Baseline.read(file, source);
      }
    } catch (IOException failure) {
      throw new BadInputException(String.valueOf(failure.getMessage()), failure);
    }
  }

  /**
   * Returns the findings that the baseline does not accept, after updating it if asked.
   *
   * @param notes receives a sentence for the report about what was left out
   */
  public List<Finding> apply(List<Finding> findings, Consumer<String> notes) {
    if (file == null) {
      return findings;
    }
    if (update) {
      try {
        baseline = Baseline.update(file, source, findings);
      } catch (IOException failure) {
        throw new BadInputException(String.valueOf(failure.getMessage()), failure);
      }
    }
    Baseline.Filtered filtered = Objects.requireNonNull(baseline).filter(findings);
    notes.accept(filtered.describe(file));
    return filtered.fresh();
  }
}
