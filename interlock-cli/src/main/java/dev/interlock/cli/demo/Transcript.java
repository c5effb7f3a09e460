package dev.interlock.cli.demo;

import dev.interlock.cli.terminal.Style;
import dev.interlock.cli.terminal.Terminal;
import dev.interlock.internal.Text;
import java.io.PrintWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the demo prints, and whether every expectation has held so far. */
final class Transcript {
  private static final int LABEL_WIDTH = 12;
  private static final Pattern WORDS_OF_A_LINE = Pattern.compile("\\S.{0,84}(?= |$)|\\S+");

  /** Throws if an expectation does not hold. */
  interface Step {
    void run() throws Exception;
  }

  private final PrintWriter out;
  private int failures;

  Transcript(PrintWriter out) {
    this.out = out;
  }

  void section(String title, Step... steps) {
    out.println(Terminal.OUT.paint(Style.HEADING, title));
    for (Step step : steps) {
      try {
        step.run();
      } catch (Exception | AssertionError failure) {
        failures++;
        prose("UNEXPECTED", failure.toString());
      }
    }
    out.println();
  }

  /** Prints text on one line, so that it can be copied. */
  void line(String label, String text) {
    out.println("  " + label + " ".repeat(LABEL_WIDTH - label.length()) + Text.printable(text));
  }

  /** Prints text over as many lines as it needs. */
  void prose(String label, String text) {
    Matcher words = WORDS_OF_A_LINE.matcher(Text.printable(text));
    for (String shown = label; words.find(); shown = "") {
      line(shown, words.group());
    }
  }

  /** Prints the verdict, and returns whether all went as expected. */
  boolean conclude() {
    out.println(
        failures == 0
            ? Terminal.OUT.paint(Style.GOOD, "Every fault was caught, and every fix passed.")
            : Terminal.OUT.paint(Style.BAD, "Steps that did not go as expected: " + failures));
    return failures == 0;
  }
}
