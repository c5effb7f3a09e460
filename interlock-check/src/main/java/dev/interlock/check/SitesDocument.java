package dev.interlock.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A Markdown file that holds the tables of {@link Sites}, which are known by their first cells. */
final class SitesDocument {
  private static final List<String> HEADS = List.of("| Point | Kind |", "| Lock | Rank |");
  private static final Pattern BORDER = Pattern.compile("(?<!\\\\)\\|");
  private static final Pattern POSITION = Pattern.compile("(?<=`) \\([^()|`]*:\\d+\\)");
  private static final Pattern SPACE = Pattern.compile("[\\h\\uFEFF]+");
  private static final Pattern RULER = Pattern.compile("[|:\\- ]+");

  private final List<String> lines;
  private final String lineEnd;

  SitesDocument(String text) {
    lines = new ArrayList<>(text.lines().toList());
    lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
  }

  static SitesDocument read(Path file) throws IOException {
    try {
      return new SitesDocument(Files.readString(file));
    } catch (IOException failure) {
      String cause = Files.exists(file) ? "it is not a UTF-8 text file" : "it does not exist";
      throw new IOException("cannot read " + file + ": " + cause, failure);
    }
  }

  /** Returns the rows of both tables, in one spelling. */
  List<String> rows() {
    return HEADS.stream()
        .flatMap(head -> table(head).stream().skip(1))
        .map(SitesDocument::tidy)
        .filter(row -> !RULER.matcher(row).matches())
        .toList();
  }

  /** Returns the text with each table replaced, or added at the end. */
  String withTables(String tables) {
    SitesDocument fresh = new SitesDocument(tables);
    for (String head : HEADS) {
      List<String> old = table(head);
      boolean needsGap = old.isEmpty() && !lines.isEmpty();
      old.clear();
      if (needsGap) {
        old.add("");
      }
      old.addAll(fresh.table(head));
    }
    return String.join(lineEnd, lines) + lineEnd;
  }

  /** Returns a view of a table's lines, or an empty view at the end. */
  private List<String> table(String head) {
    int start = 0;
    while (start < lines.size() && !tidy(lines.get(start)).startsWith(head)) {
      start++;
    }
    int end = start;
    while (end < lines.size() && tidy(lines.get(end)).startsWith("|")) {
      end++;
    }
    return lines.subList(start, end);
  }

  private static String tidy(String line) {
    String plain = POSITION.matcher(SPACE.matcher(line).replaceAll(" ")).replaceAll("");
    return Arrays.stream(BORDER.split(plain, -1))
        .map(String::strip)
        .collect(Collectors.joining(" | "))
        .strip();
  }
}
