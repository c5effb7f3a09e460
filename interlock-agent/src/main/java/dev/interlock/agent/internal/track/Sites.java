package dev.interlock.agent.internal.track;

import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the places that take locks, so that woven code can name one with a constant. A class that
 * is loaded again gets the same numbers. Nothing is called under this object's monitor.
 */
public final class Sites {
  /** The site of a lock that code which is not woven has taken. */
  public static final int UNKNOWN = 0;

  private static final int MAX_SITES = 1 << 18;

  private final Map<StackTraceElement, Integer> numbers = new HashMap<>();
  private final List<StackTraceElement> places = new ArrayList<>();
  private final Set<StackTraceElement> blocks = new HashSet<>();

  /** Returns the number of a place, or {@link #UNKNOWN} once there are too many. */
  public synchronized int number(StackTraceElement place, boolean methodEntry) {
    Integer known = numbers.get(place);
    if (known == null && places.size() >= MAX_SITES) {
      return UNKNOWN;
    }
    if (!methodEntry) {
      blocks.add(place);
    }
    if (known != null) {
      return known;
    }
    places.add(place);
    numbers.put(place, places.size());
    return places.size();
  }

  /** Returns the place with this number, or null for {@link #UNKNOWN}. */
  public synchronized @Nullable StackTraceElement place(int number) {
    return number == UNKNOWN ? null : places.get(number - 1);
  }

  /** Returns the place of an acquisition, if known. */
  public @Nullable Location of(long access) {
    StackTraceElement place = place(Access.site(access));
    return place == null ? null : Location.of(place);
  }

  /** Returns whether an instruction at this place is known to take a lock. */
  public synchronized boolean locksByInstruction(Location place) {
    int line = place.line() > 0 ? place.line() : -1;
    return blocks.contains(
        new StackTraceElement(place.className(), place.method(), place.file(), line));
  }
}
