package dev.interlock.diagnosis.internal.baseline;

import dev.interlock.diagnosis.internal.baseline.BaselineFile.Entry;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/**
 * The known findings of one command that a project has accepted, in a file that the commands share.
 *
 * <p>A line accepts the findings at one place, so a second fault in an accepted method is still
 * new. The summary only decides which of several findings with one fingerprint is the known one.
 */
public final class Baseline {
  private final BaselineFile file;
  private final Source source;

  /** The command whose lines count. */
  public enum Source {
    CHECK,
    RUN;

    String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Findings at the very same lines are one fault, however many threads or JVMs met it. */
  private record Place(String fingerprint, Set<Location> locations) {
    static Place of(Finding finding) {
      return new Place(Fingerprint.of(finding), Set.copyOf(finding.locations()));
    }
  }

  /**
   * Findings, split by a baseline.
   *
   * @param fresh those that it does not accept, in their first order
   * @param accepted those that it does
   * @param unused how many of the command's lines matched nothing
   */
  public record Filtered(List<Finding> fresh, List<Finding> accepted, int unused) {
    /** Returns a sentence for a report, about what the baseline in {@code file} left out. */
    public String describe(Path file) {
      return "Known findings accepted by " + file + ": " + accepted.size() + "."
          + (unused == 0 ? "" : " Lines of it that matched nothing: " + unused + ".");
    }
  }

  private Baseline(BaselineFile file, Source source) {
    this.file = file;
    this.source = source;
  }

  /**
   * Reads a baseline file.
   *
   * @throws IOException with a message for the user, which names the file, the line and the cause
   */
  public static Baseline read(Path file, Source source) throws IOException {
    return new Baseline(BaselineFile.read(file), source);
  }

  /** Throws what {@link #update} would because of the file's content, and changes nothing. */
  public static void requireUpdatable(Path file) throws IOException {
    BaselineFile.readToRewrite(file);
  }

  /**
   * Makes a file accept exactly these findings of a command. Comments, the other command's lines
   * and the lines that still match stay as they are.
   *
   * @throws IOException if the file holds something other than a baseline, which is then kept
   */
  public static Baseline update(Path file, Source source, List<Finding> findings)
      throws IOException {
    Baseline old = new Baseline(BaselineFile.readToRewrite(file), source);
    Matching matching = old.new Matching(findings);
    List<String> added = findings.stream()
        .filter(finding -> matching.known.add(Place.of(finding)))
        .map(finding -> BaselineFile.line(source, Fingerprint.of(finding), summaryOf(finding)))
        .sorted()
        .toList();
    old.file.rewrite(matching.unused.stream().map(Entry::line).collect(Collectors.toSet()), added);
    return read(file, source);
  }

  /** Splits findings into those that are new and those that this baseline accepts. */
  public Filtered filter(List<Finding> findings) {
    Matching matching = new Matching(findings);
    List<Finding> fresh = new ArrayList<>();
    List<Finding> accepted = new ArrayList<>();
    findings.forEach(
        finding -> (matching.known.contains(Place.of(finding)) ? accepted : fresh).add(finding));
    return new Filtered(List.copyOf(fresh), List.copyOf(accepted), matching.unused.size());
  }

  private static String summaryOf(Finding finding) {
    return BaselineFile.tidy(Text.printable(finding.summary()));
  }

  /** Gives each line to one place: first to those that it words exactly, then to the rest. */
  private final class Matching {
    final Set<Place> known = new HashSet<>();
    final Set<Entry> unused = new LinkedHashSet<>(file.entries);

    Matching(List<Finding> findings) {
      unused.removeIf(entry -> !entry.source().equals(source.id()));
      pair(findings, (fingerprint, summary) -> fingerprint + "#" + summary);
      pair(findings, (fingerprint, summary) -> fingerprint);
    }

    private void pair(List<Finding> findings, BinaryOperator<String> key) {
      Map<String, Deque<Entry>> free = new HashMap<>();
      for (Entry entry : unused) {
        free.computeIfAbsent(
                key.apply(entry.fingerprint(), entry.summary()), absent -> new ArrayDeque<>(1))
            .add(entry);
      }
      for (Finding finding : findings) {
        Place place = Place.of(finding);
        Deque<Entry> lines = free.get(key.apply(place.fingerprint, summaryOf(finding)));
        if (lines != null && !lines.isEmpty() && known.add(place)) {
          unused.remove(lines.remove());
        }
      }
    }
  }
}
