package dev.interlock.explore.internal.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.interlock.explore.internal.run.Actor;
import dev.interlock.explore.internal.run.Fault;
import dev.interlock.explore.internal.search.Token.Turn;
import dev.interlock.internal.Text;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/*
 * Overview. Nothing in a token needs quoting in a shell, a Java string or XML. Names are percent-encoded.
 *
 *   token = "v1" { "," entry } ",end"
 *   entry = lane [ "@" point ] [ "/" ordinal ] [ "=" until [ "/" times ] ] [ "+" steps ]
 *         | "/fault=" failpoint [ "/" hit ]
 *         | "/held=" point
 */
/** Writes and reads a {@link Token}. */
public final class TokenText {
  /** What precedes the token in a failure's message. */
  public static final String LABEL = "Replay token: ";

  private static final String VERSION = "v1";
  private static final String END = "end";
  private static final int MAX_LENGTH = 16 << 20;
  private static final int EXCERPT = 60;

  private TokenText() {}

  /** Returns the written form. */
  public static String write(Token token) {
    StringJoiner out = new StringJoiner(",").add(VERSION);
    for (Turn turn : token.turns()) {
      Actor actor = turn.actor();
      out.add(encode(actor.lane())
          + (actor.point() == null ? "" : "@" + encode(actor.point()))
          + ordinal(actor.ordinal())
          + (turn.until() == null ? "" : "=" + encode(turn.until()) + ordinal(turn.times()))
          + (turn.steps() == 0 ? "" : "+" + turn.steps()));
    }
    token
        .faults()
        .forEach(fault -> out.add("/fault=" + encode(fault.failpoint()) + ordinal(fault.hit())));
    token.held().forEach(point -> out.add("/held=" + encode(point)));
    return out.add(END).toString();
  }

  /**
   * Reads a token. White space in it is ignored, and so is whatever surrounds it, from quotes to
   * the rest of a failure's message.
   *
   * @throws IllegalArgumentException if it is malformed, cut short or of another version
   */
  public static Token read(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "A replay token has at most " + MAX_LENGTH + " characters");
    }
    List<String> entries = entriesOf(text);
    List<Turn> turns = new ArrayList<>();
    List<Fault> faults = new ArrayList<>();
    Set<String> held = new LinkedHashSet<>();
    for (String entry : entries) {
      Matcher fault = Grammar.FAULT.matcher(entry);
      Matcher point = Grammar.HELD.matcher(entry);
      if (fault.matches()) {
        faults.add(new Fault(decode(fault.group(1)), number(fault.group(2), 1)));
      } else if (point.matches()) {
        held.add(decode(point.group(1)));
      } else {
        turns.add(turn(entry));
      }
    }
    return new Token(turns, faults, held);
  }

  private static List<String> entriesOf(String text) {
    Matcher start = Grammar.START.matcher(text);
    if (!start.find(Math.max(0, text.lastIndexOf(LABEL)))) {
      throw new IllegalArgumentException(
          "This is no replay token, which starts with \"" + VERSION + ",\": " + excerpt(text));
    }
    if (!start.group(1).equalsIgnoreCase(VERSION)) {
      throw new IllegalArgumentException("The replay token has format " + start.group(1)
          + ", and this Interlock reads " + VERSION);
    }
    // An executor may be named "end" too, so it is the last one that counts.
    int end = -1;
    for (Matcher mark = Grammar.END.matcher(text).region(start.end(1), text.length());
        mark.find(); ) {
      end = mark.start();
    }
    if (end < 0) {
      throw new IllegalArgumentException(
          "The replay token is cut short: it must end with \"," + END + "\"");
    }
    String body = text.substring(start.end(1), end);
    if (Grammar.SECOND_START.matcher(body).find()) {
      throw new IllegalArgumentException("This is more than one replay token: " + excerpt(text));
    }
    List<String> parts = List.of(Grammar.NOISE.matcher(body).replaceAll("").split(",", -1));
    return parts.subList(1, parts.size());
  }

  private static Turn turn(String entry) {
    Matcher parts = Grammar.TURN.matcher(entry);
    if (!parts.matches()) {
      throw new IllegalArgumentException("The replay token is damaged at " + excerpt(entry));
    }
    String point = parts.group(2) == null ? null : decode(parts.group(2));
    String until = parts.group(4) == null ? null : decode(parts.group(4));
    return new Turn(
        new Actor(decode(parts.group(1)), point, number(parts.group(3), 1)),
        until,
        number(parts.group(5), until == null ? 0 : 1),
        number(parts.group(6), 0));
  }

  private static int number(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }

  private static String ordinal(int number) {
    return number == 1 ? "" : "/" + number;
  }

  private static String encode(String name) {
    return URLEncoder.encode(name, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%3A", ":");
  }

  private static String decode(String name) {
    try {
      return URLDecoder.decode(name, UTF_8);
    } catch (IllegalArgumentException badEscape) {
      throw new IllegalArgumentException(
          "The replay token is damaged at " + excerpt(name), badEscape);
    }
  }

  private static String excerpt(String text) {
    return Text.quoted(text.length() > EXCERPT ? text.substring(0, EXCERPT) + "..." : text);
  }

  /** Apart, so that writing a token compiles no pattern. */
  private static final class Grammar {
    private static final String NAME = "([\\w.:%-]++)";
    private static final String NUMBER = "([1-9]\\d{0,8})";
    private static final String ORDINAL = "(?:/" + NUMBER + ")?";

    private static final String GAP = "[\\h\\v\\uFEFF\\u200B\"']";
    private static final String WRAP = "(?:\\R\\h*+)?";
    static final Pattern NOISE = Pattern.compile(GAP);
    static final Pattern START = Pattern.compile("([vV]\\d{1,9})" + GAP + "*+(?:,|$)");
    static final Pattern END =
        Pattern.compile("," + GAP + "*+e" + WRAP + "n" + WRAP + "d(?![\\w:%@/=+-]|[.,][\\w/%])");
    static final Pattern SECOND_START = Pattern.compile(",end[^\\w,]*\\s[^,]{0,40}v\\d{1,9},");
    static final Pattern FAULT = Pattern.compile("/fault=" + NAME + ORDINAL);
    static final Pattern HELD = Pattern.compile("/held=" + NAME);
    static final Pattern TURN = Pattern.compile(NAME + "(?:@" + NAME + ")?" + ORDINAL + "(?:="
        + NAME + ORDINAL + ")?(?:\\+" + NUMBER + ")?");
  }
}
