package dev.interlock.internal.point;

import dev.interlock.internal.Text;
import dev.interlock.internal.point.Action.Verb;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a chain such as {@code 2*return(full)->50%sleep("1s")}, in one pass. */
final class ChainParser {
  static final String ARROW = "->";

  static final int MAX_LENGTH = 10_000_000;
  private static final Pattern NUMBER = Pattern.compile("\\d++(?:\\.\\d*+)?|\\.\\d++");
  private static final Pattern WORD = Pattern.compile("\\p{Alpha}*+");
  private static final String ESCAPES = "\"\\nrt";
  private static final String ESCAPED = "\"\\\n\r\t";

  private final String text;
  private int position;

  private ChainParser(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "Actions have at most " + MAX_LENGTH + " characters, not " + text.length());
    }
    this.text = text;
  }

  /** Returns a fresh chain, or throws {@link IllegalArgumentException}. */
  static Chain parse(String text) {
    return new ChainParser(text).chain();
  }

  static Action parseAction(String text) {
    ChainParser parser = new ChainParser(Text.trim(text));
    Action action = parser.action();
    if (parser.position < parser.text.length()) {
      throw parser.error(parser.position, "expected one action alone");
    }
    return action;
  }

  private Chain chain() {
    List<Chain.Term> terms = new ArrayList<>();
    do {
      skipGaps();
      terms.add(new Chain.Term(modifiers(), action()));
      skipGaps();
    } while (skip(ARROW));
    if (position < text.length()) {
      throw error(position, "expected -> or the end; a term holds no spaces");
    }
    return new Chain(text, terms);
  }

  private List<Chain.Modifier> modifiers() {
    List<Chain.Modifier> modifiers = new ArrayList<>();
    for (String number = take(NUMBER); !number.isEmpty(); number = take(NUMBER)) {
      int start = position - number.length();
      if (skip("%")) {
        modifiers.add(new Chain.Chance(Double.parseDouble(number)));
      } else if (skip("*")) {
        modifiers.add(new Chain.Count(count(number, start)));
      } else {
        throw error(position, "expected % or * after the number");
      }
    }
    return modifiers;
  }

  private long count(String number, int start) {
    try {
      return Long.parseLong(number);
    } catch (NumberFormatException notALong) {
      throw error(start, "a count is a whole number up to " + Long.MAX_VALUE);
    }
  }

  private Action action() {
    int start = position;
    Verb verb = verb();
    String argument = skip("(") ? argument() : null;
    return switch (verb) {
      case RETURN, PANIC, PRINT -> new Action(verb, argument, 0);
      case SLEEP, DELAY -> new Action(verb, null, nanos(verb, argument, start));
      case OFF, PAUSE, YIELD, BREAK -> {
        if (argument != null) {
          throw error(start, verb.word() + " takes no argument");
        }
        yield new Action(verb, null, 0);
      }
    };
  }

  private Verb verb() {
    int start = position;
    String word = take(WORD);
    for (Verb verb : Verb.values()) {
      if (verb.word().equals(word)) {
        return verb;
      }
    }
    throw error(
        start, "expected one of " + Arrays.stream(Verb.values()).map(Verb::word).toList());
  }

  private long nanos(Verb verb, @Nullable String argument, int start) {
    if (argument == null) {
      throw error(start, verb.word() + " needs a duration");
    }
    try {
      return Durations.nanos(argument);
    } catch (IllegalArgumentException bad) {
      throw error(start, String.valueOf(bad.getMessage()));
    }
  }

  private @Nullable String argument() {
    if (!skip("\"")) {
      return raw();
    }
    String argument = quoted();
    if (!skip(")")) {
      throw error(position, "expected ) after the closing quote");
    }
    return argument;
  }

  private @Nullable String raw() {
    int start = position;
    int arrow = text.indexOf(ARROW, start);
    int end = text.lastIndexOf(')', arrow < 0 ? text.length() : arrow);
    if (end < start) {
      throw error(start - 1, "this ( is not closed; quote an argument that holds ->");
    }
    position = end + 1;
    return end == start ? null : text.substring(start, end);
  }

  private String quoted() {
    int start = position - 1;
    StringBuilder argument = new StringBuilder();
    while (!skip("\"")) {
      boolean escaped = skip("\\");
      if (position == text.length()) {
        throw error(start, "this quote is not closed");
      }
      char next = text.charAt(position++);
      if (escaped && ESCAPES.indexOf(next) < 0) {
        throw error(position - 2, "the escapes are \\\" \\\\ \\n \\r and \\t");
      }
      argument.append(escaped ? ESCAPED.charAt(ESCAPES.indexOf(next)) : next);
    }
    return argument.toString();
  }

  private void skipGaps() {
    while (position < text.length() && Text.isGap(text.charAt(position))) {
      position++;
    }
  }

  private boolean skip(String expected) {
    boolean found = text.startsWith(expected, position);
    if (found) {
      position += expected.length();
    }
    return found;
  }

  private String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return "";
    }
    position = matcher.end();
    return matcher.group();
  }

  private IllegalArgumentException error(int index, String reason) {
    return new IllegalArgumentException(
        "Bad actions " + Text.excerpt(text) + " at column " + (index + 1) + ": " + reason);
  }
}
