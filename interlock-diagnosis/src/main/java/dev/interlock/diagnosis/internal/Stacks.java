package dev.interlock.diagnosis.internal;

import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the frames of a stack, innermost first, say about a thread. */
public final class Stacks {
  private static final String CONCURRENT = "java.util.concurrent.";
  private static final Prefixes PLUMBING =
      new Prefixes("java. javax. jdk. sun. com.sun. dev.interlock.lock. dev.interlock.internal.");

  private Stacks() {}

  /** Returns whether a frame belongs to the JDK or to Interlock's locks. */
  public static boolean isPlumbing(Location frame) {
    return PLUMBING.match(frame);
  }

  /** Returns the frames above the innermost one of the application: the call that it is in. */
  public static List<Location> call(List<Location> stack) {
    int depth = 0;
    while (depth < stack.size() && isPlumbing(stack.get(depth))) {
      depth++;
    }
    return stack.subList(0, depth);
  }

  /**
   * Leaves out the frames that the JVM generates for method handles and lambdas, as an exception's
   * trace does. That of a reference to a library's method stays, being all that names its user.
   */
  public static List<Location> withoutGlue(List<Location> stack) {
    List<Location> shown = null;
    for (int depth = 0; depth < stack.size(); depth++) {
      if (isGlue(stack, depth)) {
        shown = shown != null ? shown : new ArrayList<>(stack.subList(0, depth));
      } else if (shown != null) {
        shown.add(stack.get(depth));
      }
    }
    return shown != null ? shown : stack;
  }

  private static boolean isGlue(List<Location> stack, int depth) {
    String type = stack.get(depth).className();
    if (type.indexOf('$') < 0) {
      return false;
    }
    if (type.startsWith("java.lang.invoke.")) {
      return type.contains("LambdaForm$") || type.endsWith("$Holder");
    }
    return depth > 0
        && type.contains("$$Lambda")
        && (isPlumbing(stack.get(depth)) || !isPlumbing(stack.get(depth - 1)));
  }

  /** Returns whether any frame is the application's. */
  public static boolean runsApplicationCode(List<Location> stack) {
    return call(stack).size() < stack.size();
  }

  /** Returns the innermost frame of the application, or else the innermost frame. */
  public static @Nullable Location site(List<Location> stack) {
    int depth = call(stack).size();
    return stack.isEmpty() ? null : stack.get(depth < stack.size() ? depth : 0);
  }

  /** Returns whether some frame is in a class whose name ends so, and a method that starts so. */
  public static boolean has(List<Location> frames, String classSuffix, String methodPrefix) {
    for (int depth = 0; depth < frames.size(); depth++) {
      Location frame = frames.get(depth);
      if (frame.method().startsWith(methodPrefix) && frame.className().endsWith(classSuffix)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the thread is a pool's worker that is waiting for its next task. */
  public static boolean isIdleWorker(List<Location> stack) {
    if (has(stack, ".ThreadPoolExecutor", "getTask")) {
      return true;
    }
    List<Location> call = call(stack);
    return has(call, CONCURRENT + "ForkJoinPool", "awaitWork")
        || has(call, CONCURRENT + "DelayScheduler", "loop")
        || (has(call, "java.util.TimerThread", "mainLoop") && isInObjectWait(stack))
        || has(stack, ".SingleThreadEventExecutor", "takeTask")
        || has(stack, ".QueuedThreadPool$Runner", "idleJobPoll");
  }

  /** Returns whether the thread is inside {@code Object.wait}. */
  public static boolean isInObjectWait(List<Location> stack) {
    return !stack.isEmpty() && has(stack.subList(0, 1), "java.lang.Object", "wait");
  }

  /** Returns whether the thread is putting an element into a queue. */
  public static boolean awaitsRoom(List<Location> stack) {
    List<Location> call = call(stack);
    return has(call, "Queue", "put") || has(call, "Deque", "put");
  }

  /** Returns whether the thread waits for work to arrive: an element, or a connection. */
  public static boolean awaitsWork(List<Location> stack) {
    List<Location> call = call(stack);
    return has(call, "Queue", "take")
        || has(call, "Deque", "take")
        || has(call, "ReferenceQueue", "remove")
        || has(call, "", "accept");
  }
}
