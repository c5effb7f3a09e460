package dev.interlock.diagnosis.internal.dump;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.unbescape.html.HtmlEscape;

/**
 * Undoes what a web page, a ticket, a structured log or a terminal has done to a line of a dump.
 */
final class Markup {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*+[mK]");
  private static final Pattern TAG = Pattern.compile(
      "</?(?:(br|div|p|pre|tr|li)|a|b|body|code|font|html|span|td)(?:\\s++[\\w-]++=[^<>]*+)?\\s*+/?>",
      Pattern.CASE_INSENSITIVE);
  private static final Pattern ENTITY = Pattern.compile("&(?:lt|gt|quot|amp|nbsp|#\\w++);");
  /** The start of a frame, or the end of a thread's name, inside a quoted string. */
  private static final Pattern ESCAPED_DUMP = Pattern.compile(
      "\\\\t(?:at|-)\\s|held\\s++by\\s++\\\\\"|\\\\\"(?:\\s++(?:#\\d|daemon\\s|(?:os_)?prio=|Id=|-\\s++Thread)|:(?:\\\\n)?\")");

  /** The spaces that do not break, and those of other widths. */
  private static final String SPACES = "\u00a0\u2007\u202f\u2002\u2003\u2009";

  private Markup() {}

  /** Returns whether a line has no markup and no quotes, as nearly every frame has not. */
  static boolean isAbsentFrom(String line) {
    for (int i = 0; i < line.length(); i++) {
      char next = line.charAt(i);
      if (next > '~'
          || next == '\u001b'
          || next == '\\'
          || next == '<'
          || next == '&'
          || next == '"') {
        return false;
      }
    }
    return true;
  }

  /** Returns the plain text, with a line feed where the markup had a break. */
  static String plain(String line) {
    String text = line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("");
    if (text.indexOf('\\') >= 0) {
      text = unquoted(text);
    }
    if (text.indexOf('<') >= 0 && isMarkedUp(text, TAG)) {
      text = TAG.matcher(text).replaceAll(tag -> tag.group(1) == null ? "" : "\n");
    }
    if (text.indexOf('&') >= 0 && isMarkedUp(text, ENTITY)) {
      text = HtmlEscape.unescapeHtml(text);
    }
    if (text.indexOf('"') < 0) {
      text = text.replace('“', '"').replace('”', '"');
    }
    for (int i = 0; i < SPACES.length(); i++) {
      text = text.replace(SPACES.charAt(i), ' ');
    }
    return text;
  }

  /**
   * Returns the string that holds a part of a dump, as logfmt and JSON logs write it, if any does.
   */
  private static String unquoted(String line) {
    Matcher escaped = ESCAPED_DUMP.matcher(line);
    int open = escaped.find() ? line.lastIndexOf('"', escaped.start()) : -1;
    while (open > 0 && line.charAt(open - 1) == '\\') {
      open = line.lastIndexOf('"', open - 1);
    }
    try {
      return open >= 0
              && JSON.std.anyFrom(Spacing.inJson(line.substring(open))) instanceof String text
          ? text
          : line;
    } catch (IOException notAString) {
      return line;
    }
  }

  /** Markup only between a line's outermost quotes is part of a thread's name, or of JSON. */
  private static boolean isMarkedUp(String line, Pattern markup) {
    Matcher found = markup.matcher(line);
    int firstQuote = line.indexOf('"');
    return found.find()
        && (firstQuote < 0 || found.start() < firstQuote || found.find(line.lastIndexOf('"')));
  }
}
