package dev.interlock.check.internal.code;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin numbers the lines of inlined functions from beyond the end of the file. The stratum
 * {@code KotlinDebug} of the class's source map (JSR 45) leads from those to the lines of the
 * calls.
 */
final class InlinedLines {
  private static final String STRATUM = "*S KotlinDebug";
  private static final Pattern RANGE = Pattern.compile(
      "^(\\d{1,6})(?:#\\d+)?(?:,(\\d{1,4}))?:(\\d{1,6})(?:,(\\d{1,4}))?$", Pattern.MULTILINE);

  private final NavigableMap<Integer, Range> ranges = new TreeMap<>();

  /** Each of {@code count} lines from {@code line} on has become {@code width} lines. */
  private record Range(int line, int count, int width) {}

  InlinedLines(@Nullable String sourceMap) {
    if (sourceMap != null && sourceMap.contains(STRATUM)) {
      Matcher range = RANGE.matcher(sourceMap.substring(sourceMap.indexOf(STRATUM)));
      while (range.find()) {
        ranges.put(
            number(range, 3), new Range(number(range, 1), number(range, 2), number(range, 4)));
      }
    }
  }

  /** Returns the line of the class's own file that a line number stands for. */
  int inSource(int line) {
    Map.Entry<Integer, Range> below = ranges.floorEntry(line);
    if (below == null) {
      return line;
    }
    Range range = below.getValue();
    int offset = line - below.getKey();
    return offset < range.count * range.width ? range.line + offset / range.width : line;
  }

  private static int number(Matcher range, int group) {
    return range.group(group) == null ? 1 : Integer.parseInt(range.group(group));
  }
}
