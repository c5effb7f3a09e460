package dev.interlock.internal.point;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is parked at gates and paused at failpoints, in words.
 *
 * @param lines one for each group of like tasks
 */
public record Parked(List<String> lines) {
  private static final int MAX_LINES = 20;

  /** Returns what waits at the armings of {@code scope} and at the process-wide ones. */
  public static Parked everywhere(@Nullable Scope scope) {
    Stream<Arming> armings = Stream.concat(
        Registry.YIELD_POINTS.sites().stream().flatMap(site -> site.gates().stream()),
        Registry.FAILPOINTS.sites().stream().flatMap(site -> site.triggers().stream()));
    return new Parked(armings
        .filter(arming -> arming.owner == null || arming.owner == scope)
        .flatMap(arming -> arming.describeWaiting().stream())
        .sorted()
        .toList());
  }

  /** Returns the lines under a heading, each after a line break; empty if nothing is parked. */
  public String indented() {
    if (lines.isEmpty()) {
      return "";
    }
    int more = lines.size() - MAX_LINES;
    return lines.stream().limit(MAX_LINES).collect(Collectors.joining("\n  ", "\nParked:\n  ", ""))
        + (more > 0 ? "\n  and " + more + " more" : "");
  }
}
