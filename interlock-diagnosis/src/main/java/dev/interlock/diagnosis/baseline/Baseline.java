package dev.interlock.diagnosis.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Known findings that a project has accepted, as a text file that merges and reviews well.
 *
 * <p>After {@code format 1}, each line is a {@link Fingerprint}, then {@code #} and the summary. A
 * line accepts the findings at one place, so a second fault in an accepted method is still new. The
 * summary only decides which of several findings with one fingerprint is the known one.
 */
public final class Baseline {
  private static final int MAX_BYTES = 64 << 20;
  private static final String FORMAT = "1";
  private static final String HEADER =
      "# Findings that Interlock accepts as known. Delete a line to have it reported again.\n";
  private static final Pattern SPACE = Pattern.compile("[\\h\\uFEFF\\u200B]+");
  private static final List<String> KINDS =
      Arrays.stream(Kind.values()).map(Kind::id).toList();
  private static final List<String> STATUSES = List.of(Status.PREDICTED.id(), Status.OCCURRED.id());

  private final List<Entry> entries;

  private record Entry(String fingerprint, String summary) {
    static Entry of(Finding finding) {
      return new Entry(Fingerprint.of(finding), tidy(Text.printable(finding.summary())));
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
   * @param unused how many of its lines matched nothing
   */
  public record Filtered(List<Finding> fresh, List<Finding> accepted, int unused) {
    /** Returns a sentence for a report, about what the baseline in {@code file} left out. */
    public String describe(Path file) {
      return "Known findings accepted by " + file + ": " + accepted.size() + "."
          + (unused == 0 ? "" : " Lines of it that matched nothing: " + unused + ".");
    }
  }

  private Baseline(List<Entry> entries) {
    this.entries = entries;
  }

  /** Returns the baseline that accepts exactly these findings. */
  public static Baseline of(List<Finding> findings) {
    Set<Place> seen = new HashSet<>();
    return new Baseline(findings.stream()
        .filter(finding -> seen.add(Place.of(finding)))
        .map(Entry::of)
        .sorted(Comparator.comparing(Entry::fingerprint).thenComparing(Entry::summary))
        .toList());
  }

  /**
   * Reads a baseline file.
   *
   * @throws IOException with a message for the user, which names the file, the line and the cause
   */
  public static Baseline read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException absent) {
      throw new IOException("the baseline " + file + " does not exist", absent);
    } catch (IOException failure) {
      throw new IOException("cannot read the baseline " + file + ": " + failure, failure);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException("the baseline " + file + " is larger than 64 MB");
    }
    return parse(file, new String(bytes, UTF_8).lines().toList());
  }

  private static Baseline parse(Path file, List<String> lines) throws IOException {
    List<Entry> entries = new ArrayList<>();
    boolean started = false;
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split("#", 2);
      List<String> words = List.of(tidy(parts[0]).split(" ", -1));
      String first = words.get(0).toLowerCase(Locale.ROOT);
      String second = words.size() > 1 ? words.get(1).toLowerCase(Locale.ROOT) : "";
      String where = file + ":" + (i + 1) + ": ";
      if (first.equals("format") && words.size() == 2) {
        if (!second.equals(FORMAT)) {
          throw new IOException(where + "this Interlock reads baseline format 1, not " + second);
        }
        started = true;
      } else if (KINDS.contains(first) && STATUSES.contains(second)) {
        String fingerprint = Fingerprint.of(first, second, words.subList(2, words.size()));
        entries.add(new Entry(fingerprint, parts.length > 1 ? tidy(parts[1]) : ""));
      } else if (started && !first.isEmpty()) {
        throw new IOException(where + "expected a kind of finding and \"predicted\" or \"occurred\""
            + ", or a comment that starts with #, but found " + Text.quoted(abridged(parts[0])));
      }
    }
    if (!started) {
      throw new IOException(
          file + " is not a baseline in UTF-8: it has no line \"format " + FORMAT + "\"");
    }
    return new Baseline(entries);
  }

  /** Replaces the file in one step, so that a failure leaves the old one as it was. */
  public void write(Path file) throws IOException {
    StringBuilder text = new StringBuilder(HEADER + "format " + FORMAT + "\n");
    entries.forEach(entry -> text.append(entry.fingerprint + "  # " + entry.summary + "\n"));
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path draft = target.resolveSibling(
        target.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
    try {
      Files.createDirectories(target.resolve("..").normalize());
      Files.write(draft, text.toString().getBytes(UTF_8));
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      throw new IOException("cannot write the baseline " + file + ": " + failure, failure);
    } finally {
      if (Files.exists(draft)) {
        Files.delete(draft);
      }
    }
  }

  /**
   * Makes a file accept exactly these findings.
   *
   * @throws IOException if the file holds something other than a baseline, which is then kept
   */
  public static Baseline update(Path file, List<Finding> findings) throws IOException {
    if (Files.exists(file) && Files.size(file) > 0) {
      read(file);
    }
    Baseline baseline = of(findings);
    baseline.write(file);
    return baseline;
  }

  /** Splits findings into those that are new and those that this baseline accepts. */
  public Filtered filter(List<Finding> findings) {
    Set<Entry> worded = new HashSet<>(entries);
    Map<String, Integer> allowance = new HashMap<>();
    entries.forEach(entry -> allowance.merge(entry.fingerprint, 1, Integer::sum));
    Set<Place> known = new HashSet<>();
    for (boolean sameWords : new boolean[] {true, false}) {
      for (Finding finding : findings) {
        Place place = Place.of(finding);
        if (worded.contains(Entry.of(finding)) == sameWords
            && allowance.getOrDefault(place.fingerprint, 0) > 0
            && known.add(place)) {
          allowance.merge(place.fingerprint, -1, Integer::sum);
        }
      }
    }
    List<Finding> fresh = new ArrayList<>();
    List<Finding> accepted = new ArrayList<>();
    findings.forEach(
        finding -> (known.contains(Place.of(finding)) ? accepted : fresh).add(finding));
    return new Filtered(List.copyOf(fresh), List.copyOf(accepted), entries.size() - known.size());
  }

  private static String tidy(String text) {
    return SPACE.matcher(text).replaceAll(" ").strip();
  }

  private static String abridged(String text) {
    return text.length() > 60 ? text.substring(0, 60) + "..." : text;
  }
}
