package dev.interlock.internal.point;

import dev.interlock.internal.Text;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The form of a point's name: {@code module::site::when}. It works with points on or off. */
public final class PointNames {
  static final int MAX_LENGTH = 1024;

  private static final Pattern PART = Pattern.compile("[\\p{L}\\p{N}_.$-]+");
  private static final Pattern WHEN =
      Pattern.compile("between_iterations|before_(?!_+$).+|after_(?!_+$|_before_|.*_before_+$).+");

  private PointNames() {}

  /** Returns a sentence that says what is wrong with the name, or null if it is well formed. */
  public static @Nullable String problem(String name) {
    if (name.length() > MAX_LENGTH) {
      return "A point's name has at most " + MAX_LENGTH + " characters, not " + name.length() + ".";
    }
    String reason = reason(name.split("::", -1));
    return reason == null ? null : "The point name " + Text.quoted(name) + " " + reason + ".";
  }

  /** Throws {@link IllegalArgumentException} unless the name is well formed. */
  public static void require(String name) {
    String problem = problem(name);
    if (problem != null) {
      throw new IllegalArgumentException(problem);
    }
  }

  private static @Nullable String reason(String[] parts) {
    if (parts.length != 3) {
      return "is not of the form {module}::{site}::{when}";
    }
    for (String part : parts) {
      if (!PART.matcher(part).matches()) {
        return "has a part that is empty, or not made of letters, digits and _ . $ -";
      }
    }
    if (parts[2].startsWith("during_")) {
      return "is ambiguous: during_X does not say what has happened yet;"
          + " use before_X, after_X or after_X_before_Y";
    }
    return WHEN.matcher(parts[2]).matches()
        ? null
        : "must end in between_iterations, before_X, after_X or after_X_before_Y";
  }
}
