package dev.interlock.internal.lock;

import dev.interlock.finding.Location;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the user's code on the stack. */
public final class Sites {
  private static final int USUAL_DEPTH = 12;
  private static final StackWalker WALKER =
      StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), USUAL_DEPTH);
  static final Location UNKNOWN = new Location("(unknown)", "(unknown)", null, 0);
  private static final String LAMBDA = "lambda$";
  private static final String INTERNAL = "dev.interlock.internal.";
  private static final String RETURNS_GUARD = ")Ldev/interlock/lock/Guard;";
  private static final Set<String> FACADES = Set.of(
      "dev.interlock.lock.Guard",
      "dev.interlock.lock.Guarded",
      "dev.interlock.lock.Mutex",
      "dev.interlock.lock.RwLock",
      "dev.interlock.point.YieldPoint",
      "dev.interlock.point.Failpoint");

  private Sites() {}

  /**
   * Returns the caller of the lock. An accessor that returns a guard is not a site; the method that
   * uses it is.
   */
  static Location current() {
    return Objects.requireNonNullElse(find(), UNKNOWN);
  }

  /**
   * Returns the caller of a lock or a point, or null if only Interlock and the JDK are on the
   * stack.
   */
  public static @Nullable Location find() {
    return WALKER
        .walk(frames -> frames.filter(Sites::isSite).findFirst())
        .map(frame -> Location.of(frame.toStackTraceElement()))
        .orElse(null);
  }

  /** Returns a thread's stack from its call of a lock outwards, or whole if it is in none. */
  static List<Location> stack(Thread thread) {
    StackTraceElement[] frames = thread.getStackTrace();
    int first = 0;
    while (first < frames.length && !isOwn(frames[first].getClassName())) {
      first++;
    }
    while (first < frames.length && isPlumbing(frames[first].getClassName())) {
      first++;
    }
    return Location.of(
        first < frames.length ? Arrays.copyOfRange(frames, first, frames.length) : frames);
  }

  /**
   * Returns the {@code site} label: class and method, with a lambda counted as the method that it
   * is written in.
   */
  static String label(Location site) {
    String method = site.method();
    int end = method.lastIndexOf('$');
    boolean lambda = method.startsWith(LAMBDA) && end > LAMBDA.length();
    return site.className() + "." + (lambda ? method.substring(LAMBDA.length(), end) : method);
  }

  private static boolean isSite(StackFrame frame) {
    return !isPlumbing(frame.getClassName()) && !frame.getDescriptor().endsWith(RETURNS_GUARD);
  }

  private static boolean isOwn(String className) {
    return className.startsWith(INTERNAL) || FACADES.contains(className);
  }

  private static boolean isPlumbing(String className) {
    return isOwn(className) || className.startsWith("java.");
  }
}
