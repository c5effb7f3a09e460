package dev.interlock.internal.point;

import dev.interlock.internal.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where to inject a point: {@code class#method(parameters)@position:callee[nth]}.
 *
 * @param className a binary name
 * @param parameters type names, simple or qualified, by commas; null for every overload
 * @param callee {@code method} or {@code Owner#method}; empty unless the position is at a call
 * @param nth which call or lock of the method, from one; zero for all
 */
public record InjectionTarget(
    String className,
    String method,
    @Nullable String parameters,
    Position position,
    String callee,
    int nth) {
  private static final String NAME = "[^\\s#@:()\\[\\]=/;]++";
  private static final Pattern FORM = Pattern.compile("(" + NAME + ")#(" + NAME
      + ")(?:\\(([^()=]*+)\\))?(?:@([a-z-]++)(?::(" + NAME + "(?:#" + NAME
      + ")?))?(?:\\[([1-9]\\d{0,4})])?)?");
  private static final Pattern FOREIGN = Pattern.compile("[^\\p{L}\\p{N}_.$]");
  private static final int MAX_LENGTH = 600;

  /** A place in a method. */
  public enum Position {
    ENTRY("after_entry"),
    EXIT("before_exit"),
    CALL("before_call_"),
    AFTER_CALL("after_call_"),
    LOCK("before_lock"),
    AFTER_LOCK("after_lock");

    private final String when;

    Position(String when) {
      this.when = when;
    }

    /** Returns the name as a target spells it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns whether this is before or after a call. */
    public boolean isAtCall() {
      return this == CALL || this == AFTER_CALL;
    }
  }

  /** Reads a target, or throws an {@link IllegalArgumentException} that says what is wrong. */
  public static InjectionTarget parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw bad(text, "is longer than " + MAX_LENGTH + " characters");
    }
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw bad(text, "is not like a.b.Class#method@position or a.b.Class#method(int)@call:get[2]");
    }
    Position position = parts.group(4) == null ? Position.ENTRY : position(text, parts.group(4));
    String callee = parts.group(5) == null ? "" : parts.group(5);
    if (position.isAtCall() == callee.isEmpty()) {
      throw bad(text, "must name a method after @call: or @after-call:, and only there");
    }
    int nth = parts.group(6) == null ? 0 : Integer.parseInt(parts.group(6));
    if (nth > 0 && (position == Position.ENTRY || position == Position.EXIT)) {
      throw bad(text, "has a number, which only a call or a lock can have");
    }
    String parameters = parts.group(3);
    return new InjectionTarget(
        parts.group(1),
        parts.group(2),
        parameters == null ? null : parameters.replaceAll("\\s", "").replace("...", "[]"),
        position,
        callee,
        nth);
  }

  private static Position position(String text, String word) {
    for (Position position : Position.values()) {
      if (position.word().equals(word)) {
        return position;
      }
    }
    List<String> words = Arrays.stream(Position.values()).map(Position::word).toList();
    throw bad(text, "has an unknown position; there are " + String.join(", ", words));
  }

  private static IllegalArgumentException bad(String text, String problem) {
    return new IllegalArgumentException("The target " + Text.excerpt(text) + " " + problem + ".");
  }

  /** Returns the name of the point that stands here. Different targets have different names. */
  public String pointName() {
    String site = escaped(method) + (parameters == null ? "" : "-of-" + escaped(parameters));
    String which = escaped(callee) + (nth == 0 ? "" : "-" + nth);
    // The hyphen keeps a name that ends in "_before_" well formed.
    return escaped(className) + "::" + site + "::" + position.when + which
        + (which.endsWith("_") ? "-" : "");
  }

  /** Writes what a name may not hold as its code between hyphens. */
  private static String escaped(String text) {
    return FOREIGN.matcher(text).replaceAll(sign -> "-" + sign.group().codePointAt(0) + "-");
  }

  /** Returns the text that {@link #parse} reads as this target. */
  @Override
  public String toString() {
    return className + "#" + method + (parameters == null ? "" : "(" + parameters + ")") + "@"
        + position.word() + (callee.isEmpty() ? "" : ":" + callee)
        + (nth == 0 ? "" : "[" + nth + "]");
  }
}
