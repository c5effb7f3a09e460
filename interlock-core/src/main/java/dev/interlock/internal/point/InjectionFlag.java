package dev.interlock.internal.point;

import dev.interlock.internal.Text;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An injection from the command line: {@code target=actions} or {@code target=until(target)}.
 *
 * @param actions a failpoint's chain; null for a yield point
 * @param until where some thread must have been before any goes on; null for a failpoint
 */
public record InjectionFlag(
    InjectionTarget target,
    @Nullable String actions,
    @Nullable InjectionTarget until) {
  /** Ends the name of a file in which a JVM tells {@code run} of a target, on the first line. */
  public static final String MATCHED = ".matched";

  /** As {@link #MATCHED}; the error follows, unless the JVM has printed it. */
  public static final String UNMATCHED = ".unmatched";

  /** As {@link #MATCHED}; the names of the nearest classes follow. */
  public static final String NOT_LOADED = ".not-loaded";

  private static final String UNTIL = "until(";
  private static final int SUGGESTED = 5;

  /** Reads a flag, or throws an {@link IllegalArgumentException} that says what is wrong. */
  public static InjectionFlag parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 0) {
      throw new IllegalArgumentException("The injection " + Text.excerpt(text)
          + " is neither TARGET=ACTIONS nor TARGET=until(TARGET).");
    }
    InjectionTarget target = InjectionTarget.parse(text.substring(0, equals));
    String effect = text.substring(equals + 1).strip();
    if (!effect.startsWith(UNTIL) || !effect.endsWith(")")) {
      ChainParser.parse(effect);
      return new InjectionFlag(target, effect, null);
    }
    InjectionTarget until =
        InjectionTarget.parse(effect.substring(UNTIL.length(), effect.length() - 1));
    if (until.toString().equals(target.toString())) {
      throw new IllegalArgumentException(
          "The injection " + Text.excerpt(text) + " waits for itself.");
    }
    return new InjectionFlag(target, null, until);
  }

  /** Returns the places that must exist. */
  public List<InjectionTarget> targets() {
    return until == null ? List.of(target) : List.of(target, until);
  }

  /** Returns the classes that a target may have meant, those of the same simple name if any. */
  public static List<String> nearestClasses(InjectionTarget target, Collection<String> classes) {
    String wanted = simpleName(target.className());
    List<String> namesakes =
        classes.stream().filter(name -> simpleName(name).equals(wanted)).toList();
    return Text.nearest(target.className(), namesakes.isEmpty() ? classes : namesakes, SUGGESTED);
  }

  /** Says that the class of a target never came, and which of these may have been meant. */
  public static String neverLoaded(InjectionTarget target, Collection<String> classes) {
    return unmatched(target, "no such class was loaded", nearestClasses(target, classes));
  }

  /** Says why a target matches nothing, and lists near matches. */
  public static String unmatched(InjectionTarget target, String reason, List<String> nearest) {
    StringBuilder text = new StringBuilder(
        "The target " + Text.quoted(target.toString()) + " matches nothing: " + reason + ".");
    text.append(nearest.isEmpty() ? "" : " Near matches:");
    nearest.forEach(match -> text.append("\n  ").append(Text.printable(match)));
    return text.toString();
  }

  private static String simpleName(String className) {
    return className.substring(
        Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
  }
}
