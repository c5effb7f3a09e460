package dev.interlock.internal;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Puts users' text into messages. */
public final class Text {
  private static final int MAX_SHOWN = 200;
  private static final int MAX_COMPARED = 128;
  private static final char BYTE_ORDER_MARK = 0xfeff;
  private static final char ZERO_WIDTH_SPACE = 0x200b;

  private Text() {}

  /** Returns a number with its noun, which takes an s unless the number is one. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Like {@link #quoted}, but cut short if the text is long. */
  public static String excerpt(String text) {
    return quoted(text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text);
  }

  /** Returns whether a character shows as a gap or as nothing, as a byte-order mark does. */
  public static boolean isGap(int c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || c == BYTE_ORDER_MARK
        || c == ZERO_WIDTH_SPACE;
  }

  /** Removes the {@linkplain #isGap gaps} at both ends. */
  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isGap(text.charAt(start))) {
      start++;
    }
    while (start < end && isGap(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Returns the name in quotes, {@linkplain #printable printable}. */
  public static String quoted(String name) {
    return '"' + printable(name) + '"';
  }

  /**
   * Spells out the characters that cannot be seen, or could end a line, or steer a terminal or the
   * direction of text.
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
        || c == BYTE_ORDER_MARK
        || c == ZERO_WIDTH_SPACE
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** Returns up to {@code limit} candidates, the fewest edits from {@code wanted} first. */
  public static List<String> nearest(String wanted, Collection<String> candidates, int limit) {
    record Scored(String text, int edits) {}
    TreeSet<Scored> best =
        new TreeSet<>(Comparator.comparingInt(Scored::edits).thenComparing(Scored::text));
    int worst = Integer.MAX_VALUE;
    for (String text : candidates) {
      best.add(new Scored(text, editsInTheMiddle(wanted, text, worst)));
      if (best.size() > limit) {
        best.pollLast();
        worst = best.isEmpty() ? 0 : best.last().edits();
      }
    }
    return best.stream().map(Scored::text).toList();
  }

  /** Skips what both texts begin and end with, and estimates from the start of a long middle. */
  private static int editsInTheMiddle(String from, String to, int bound) {
    int start = 0;
    int fromEnd = from.length();
    int toEnd = to.length();
    while (start < Math.min(fromEnd, toEnd) && from.charAt(start) == to.charAt(start)) {
      start++;
    }
    while (start < Math.min(fromEnd, toEnd) && from.charAt(fromEnd - 1) == to.charAt(toEnd - 1)) {
      fromEnd--;
      toEnd--;
    }
    int end = start + MAX_COMPARED;
    return Math.max(Math.max(fromEnd, toEnd) - end, 0)
        + edits(
            from.substring(start, Math.min(fromEnd, end)),
            to.substring(start, Math.min(toEnd, end)),
            bound);
  }

  /** Returns the edit distance or, if that is above {@code bound}, some number that is too. */
  private static int edits(String from, String to, int bound) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      int least = row[0];
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(diagonal, row[j]) + 1);
        least = Math.min(least, row[j + 1]);
      }
      if (least > bound) {
        return least;
      }
    }
    return row[to.length()];
  }
}
