package dev.interlock.finding;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place in code. It holds only text, so it keeps no class alive.
 *
 * @param className the binary name, such as {@code a.B$C}
 * @param method the method's name
 * @param file the source file's name, if known
 * @param line the line, or zero if unknown
 */
public record Location(
    String className, String method, @Nullable String file, int line) {
  /** Creates a location; any negative line means unknown. */
  public Location {
    line = Math.max(line, 0);
  }

  /** Returns the place of a stack frame. */
  public static Location of(StackTraceElement frame) {
    return new Location(
        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
  }

  /** Returns the places of a stack, in the same order. */
  public static List<Location> of(StackTraceElement[] stack) {
    return Arrays.stream(stack).map(Location::of).toList();
  }

  // The generated forms of these two link method handles, which is slow until they are compiled.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Location that
        && line == that.line
        && method.equals(that.method)
        && className.equals(that.className)
        && Objects.equals(file, that.file);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * className.hashCode() + method.hashCode()) + line;
  }

  /** Returns the form of a stack trace, which IDEs link: {@code a.B.c(B.java:7)}. */
  @Override
  public String toString() {
    String source = file == null ? "Unknown Source" : file + (line > 0 ? ":" + line : "");
    return className + "." + method + "(" + source + ")";
  }
}
