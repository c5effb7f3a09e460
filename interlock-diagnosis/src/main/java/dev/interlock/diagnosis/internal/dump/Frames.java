package dev.interlock.diagnosis.internal.dump;

import dev.interlock.finding.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads frames, and shares equal frames and stacks: most threads of a large dump are alike. */
final class Frames {
  private static final int MAX_REMEMBERED = 200_000;
  private static final int MAX_LENGTH = 2048;
  private static final int MAX_LINES = 20_000;

  private final Map<String, Location> parsed = new HashMap<>();
  private final Map<String, Location> lines = new HashMap<>();
  private final Map<Location, Location> frames = new HashMap<>();
  private final Map<SameFrames, List<Location>> stacks = new HashMap<>();

  /** Reads {@code a.B.c(B.java:7)} in any JDK's spelling, or returns null if it is no frame. */
  @Nullable
  Location parse(String text) {
    return text.length() > MAX_LENGTH ? null : remember(parsed, text, Frames::read);
  }

  /** Returns the frame that this very line was {@linkplain #foundIn found} to hold, if any. */
  @Nullable
  Location heldBy(String line) {
    return Spacing.isIndented(line) ? lines.get(line) : null;
  }

  void foundIn(String line, Location frame) {
    if (Spacing.isIndented(line) && line.length() <= MAX_LENGTH && lines.size() < MAX_LINES) {
      lines.put(line, frame);
    }
  }

  Location share(Location frame) {
    Location shared = remember(frames, frame, Function.identity());
    return shared == null ? frame : shared;
  }

  List<Location> share(List<Location> stack) {
    List<Location> shared = remember(stacks, new SameFrames(List.copyOf(stack)), key -> key.stack);
    return shared == null ? stack : shared;
  }

  /** Hashes a stack of shared frames by their identity, which is far cheaper than by their text. */
  private static final class SameFrames {
    final List<Location> stack;

    SameFrames(List<Location> stack) {
      this.stack = stack;
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (Location frame : stack) {
        hash = 31 * hash + System.identityHashCode(frame);
      }
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof SameFrames same && stack.equals(same.stack);
    }
  }

  private static <K, V> @Nullable V remember(
      Map<K, V> known, K key, Function<K, @Nullable V> make) {
    if (known.size() > MAX_REMEMBERED) {
      known.clear();
    }
    return known.computeIfAbsent(key, make);
  }

  private static @Nullable Location read(String text) {
    int open = text.indexOf('(');
    int dot = text.lastIndexOf('.', open);
    if (dot <= 0 || !text.endsWith(")") || text.lastIndexOf(' ', dot) >= 0) {
      return null;
    }
    String source = text.substring(open + 1, text.indexOf(')', open));
    source = source.substring(source.lastIndexOf('/') + 1);
    int colon = source.indexOf(':');
    String file = colon < 0 ? source : source.substring(0, colon);
    return new Location(
        className(text.substring(0, dot)),
        text.substring(dot + 1, open),
        file.indexOf('.') > 0 ? file : null,
        colon < 0 ? 0 : leadingNumber(source.substring(colon + 1)));
  }

  private static String className(String qualified) {
    int hidden = qualified.indexOf("$$Lambda");
    hidden = hidden >= 0 ? hidden : qualified.indexOf("/0x");
    String name = hidden < 0 ? qualified : qualified.substring(0, hidden);
    // OpenJ9 writes java/lang/Thread; HotSpot puts app//, java.base/ or java.base@17/ in front.
    boolean slashed = name.indexOf('.') < 0 && !name.contains("//");
    name = slashed ? name.replace('/', '.') : name.substring(name.lastIndexOf('/') + 1);
    return hidden < 0 ? name : name + qualified.substring(hidden);
  }

  private static int leadingNumber(String text) {
    int number = 0;
    for (int i = 0;
        i < Math.min(text.length(), 9) && text.charAt(i) >= '0' && text.charAt(i) <= '9';
        i++) {
      number = number * 10 + text.charAt(i) - '0';
    }
    return number;
  }
}
