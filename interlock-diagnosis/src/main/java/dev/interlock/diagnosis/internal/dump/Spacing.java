package dev.interlock.diagnosis.internal.dump;

import java.util.regex.Pattern;

/** Editors and mail change the gaps between words, so the readers see each gap as one space. */
final class Spacing {
  private static final Pattern LONE_SPACE = Pattern.compile("\\S \\S");

  private Spacing() {}

  /** Returns whether a line begins with a gap, as a frame does unless a log has prefixed it. */
  static boolean isIndented(String line) {
    return !line.isEmpty() && line.charAt(0) <= ' ';
  }

  /** JSON spells out a string's own tabs, so a bare one was a space. */
  static String inJson(String json) {
    return json.replace('\t', ' ');
  }

  /** Returns the text with one space for each run of spaces and tabs. */
  static String single(String text) {
    if (text.indexOf('\t') < 0 && !text.contains("  ")) {
      return text;
    }
    char[] kept = text.toCharArray();
    int length = 0;
    for (int i = 0; i < kept.length; i++) {
      char next = kept[i] == '\t' ? ' ' : kept[i];
      if (next != ' ' || length == 0 || kept[length - 1] != ' ') {
        kept[length++] = next;
      }
    }
    return new String(kept, 0, length);
  }

  /**
   * Returns a thread's name as it was. Its gaps are its own, unless every space of the line has
   * become something else.
   *
   * @param rest what follows the name's closing quote
   */
  static String restore(String name, String rest) {
    String gap = rest.substring(0, rest.length() - rest.stripLeading().length());
    return gap.isEmpty() || gap.equals(" ") || LONE_SPACE.matcher(rest).find()
        ? name
        : name.replace(gap, " ");
  }
}
