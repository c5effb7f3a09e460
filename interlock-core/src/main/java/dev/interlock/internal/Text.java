package dev.interlock.internal;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Puts users' text into messages. */
public final class Text {
  private Text() {}

  /** Returns the name in quotes, {@linkplain #printable printable}. */
  public static String quoted(String name) {
    return '"' + printable(name) + '"';
  }

  /**
   * Spells out the characters that could end a line, or steer a terminal or the direction of text.
   */
  public static String printable(String text) {
    if (text.chars().noneMatch(Text::steers)) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    text.chars().forEach(c -> out.append(steers(c) ? String.format("\\u%04x", c) : (char) c));
    return out.toString();
  }

  private static boolean steers(int c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** Returns up to {@code limit} candidates, the fewest edits from {@code wanted} first. */
  public static List<String> nearest(String wanted, Collection<String> candidates, int limit) {
    record Scored(String text, int edits) {}
    return candidates.stream()
        .map(text -> new Scored(text, edits(wanted, text)))
        .sorted(Comparator.comparingInt(Scored::edits).thenComparing(Scored::text))
        .limit(limit)
        .map(Scored::text)
        .toList();
  }

  private static int edits(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(diagonal, row[j]) + 1);
      }
    }
    return row[to.length()];
  }
}
