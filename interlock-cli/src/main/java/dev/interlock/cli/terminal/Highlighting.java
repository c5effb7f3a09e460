package dev.interlock.cli.terminal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Colours the text view of findings by how each line begins. Users' text cannot begin a line there,
 * since its line ends are spelled out.
 */
public final class Highlighting {
  private static final Pattern KIND = Pattern.compile("(?m)^\\w[\\w ()-]*:(?= )");
  private static final Pattern HEADING = Pattern.compile("(?m)^\\w[\\w ]*:$|(?<=^  )Thread .*");
  private static final Pattern FIX = Pattern.compile("(?m)(?<=^  )Fix:");
  private static final Pattern JDK_FRAME = Pattern.compile("(?m)^ +at (?:java|javax|jdk|sun)\\..*");

  private Highlighting() {}

  /** Colours a report, whose first line is the verdict. */
  public static String ofReport(String text, boolean clean, Terminal terminal) {
    int end = text.indexOf('\n');
    return terminal.paint(clean ? Style.GOOD : Style.BAD, text.substring(0, end))
        + ofFinding(text.substring(end), terminal);
  }

  /** Colours one finding, or several. */
  public static String ofFinding(String text, Terminal terminal) {
    if (!terminal.hasColour()) {
      return text;
    }
    String painted = paint(text, KIND, Style.BAD);
    painted = paint(painted, HEADING, Style.HEADING);
    painted = paint(painted, FIX, Style.GOOD);
    return paint(painted, JDK_FRAME, Style.DETAIL);
  }

  private static String paint(String text, Pattern part, Style style) {
    return part.matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(style.apply(found.group())));
  }
}
