package dev.interlock.diagnosis.internal.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.diagnosis.internal.baseline.Baseline.Source;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Status;
import dev.interlock.internal.AtomicFile;
import dev.interlock.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The text of a baseline. After {@code format 1}, each line is a command, a {@link Fingerprint},
 * then {@code #} and the summary. Whatever else is there stays as it is when the file is rewritten.
 */
final class BaselineFile {
  private static final int MAX_BYTES = 16 << 20;
  private static final int EXCERPT = 60;
  private static final String FORMAT = "1";
  private static final String HEADER =
      "# Findings that Interlock accepts as known. Delete a line to have it reported again.\nformat "
          + FORMAT;
  private static final Pattern SPACE = Pattern.compile("[\\h\\uFEFF\\u200B]+");
  private static final List<String> SOURCES =
      Arrays.stream(Source.values()).map(Source::id).toList();
  private static final List<String> KINDS =
      Arrays.stream(Kind.values()).map(Kind::id).toList();
  private static final List<String> STATUSES = List.of(Status.PREDICTED.id(), Status.OCCURRED.id());

  final List<Entry> entries = new ArrayList<>();
  private final Path file;
  private final String text;
  private final List<String> lines;
  private boolean started;

  /** An accepted finding; {@code line} counts from zero. */
  record Entry(int line, String source, String fingerprint, String summary) {}

  private BaselineFile(Path file, String text) throws IOException {
    this.file = file;
    this.text = text;
    this.lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isBlank()) {
        parse(i);
      }
    }
    if (!started) {
      throw new IOException(file + " is not a baseline in UTF-8: it has no line \"format " + FORMAT
          + "\". If it was saved as UTF-16 or \"Unicode\", save it as UTF-8");
    }
  }

  static BaselineFile read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException absent) {
      throw new IOException("the baseline " + file + " does not exist", absent);
    } catch (IOException failure) {
      throw new IOException("cannot read the baseline " + file + ": " + failure, failure);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException(
          "the baseline " + file + " is larger than " + (MAX_BYTES >> 20) + " MB");
    }
    String text = new String(bytes, UTF_8);
    return new BaselineFile(file, text.isBlank() ? HEADER : text);
  }

  /** Reads a file that is about to be rewritten, and so may be absent. */
  static BaselineFile readToRewrite(Path file) throws IOException {
    if (!Files.exists(file)) {
      return new BaselineFile(file, HEADER);
    }
    BaselineFile old = read(file);
    if (old.text.indexOf('\uFFFD') >= 0) {
      throw new IOException("the baseline " + file
          + " has text that is not UTF-8, which an update would lose; save it as UTF-8");
    }
    return old;
  }

  private void parse(int index) throws IOException {
    String[] parts = lines.get(index).split("#", 2);
    List<String> words = List.of(tidy(parts[0]).split(" ", -1));
    if (word(words, 0).equals("format") && words.size() == 2 && word(words, 1).matches("\\d+")) {
      if (!words.get(1).equals(FORMAT)) {
        throw error(index, "this Interlock reads baseline format 1, not " + excerpt(words.get(1)));
      }
      started = true;
    } else if (SOURCES.contains(word(words, 0))
        && KINDS.contains(word(words, 1))
        && STATUSES.contains(word(words, 2))) {
      String fingerprint =
          Fingerprint.of(word(words, 1), word(words, 2), words.subList(3, words.size()));
      entries.add(
          new Entry(index, word(words, 0), fingerprint, parts.length > 1 ? tidy(parts[1]) : ""));
    } else if (started && !words.get(0).isEmpty()) {
      throw error(
          index,
          "expected \"check\" or \"run\", a kind of finding and \"predicted\" or \"occurred\""
              + ", or a comment that starts with #, but found "
              + Text.quoted(excerpt(parts[0].strip())));
    }
  }

  /** Replaces the file, in one step, by one without some lines and with others at its end. */
  void rewrite(Set<Integer> dropped, List<String> added) throws IOException {
    String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      if (!dropped.contains(i)) {
        out.append(lines.get(i)).append(lineEnd);
      }
    }
    added.forEach(line -> out.append(line).append(lineEnd));
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      AtomicFile.replace(file, stream -> stream.write(out.toString().getBytes(UTF_8)));
    } catch (IOException failure) {
      throw new IOException("cannot write the baseline " + file + ": " + failure, failure);
    }
  }

  static String line(Source source, String fingerprint, String summary) {
    return source.id() + " " + fingerprint + "  # " + summary;
  }

  /** Returns text with one kind of space, and none to spare. */
  static String tidy(String text) {
    return SPACE.matcher(text).replaceAll(" ").strip();
  }

  private static String word(List<String> words, int index) {
    return index < words.size() ? words.get(index).toLowerCase(Locale.ROOT) : "";
  }

  private IOException error(int index, String cause) {
    return new IOException(file + ":" + (index + 1) + ": " + cause);
  }

  private static String excerpt(String text) {
    return text.length() > EXCERPT ? text.substring(0, EXCERPT) + "..." : text;
  }
}
