package dev.interlock.diagnosis.report.internal;

import dev.interlock.diagnosis.internal.Prefixes;
import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Consecutive frames of a stack that are shown, or folded, together.
 *
 * @param frames innermost first
 * @param library whether they belong to the JDK or a well-known library
 * @param folded whether the page hides them until asked
 */
public record FrameRun(List<Location> frames, boolean library, boolean folded) {
  private static final Prefixes JDK = new Prefixes("java. jdk. sun.");
  private static final Prefixes PARKING =
      new Prefixes("jdk.internal.misc. sun.misc. java.lang.Object"
          + " java.util.concurrent.locks. java.util.concurrent.ForkJoinPool");
  private static final Prefixes LIBRARIES = new Prefixes("java. javax. jakarta. jdk. sun. com.sun."
      + " kotlin. kotlinx. scala. clojure. groovy. org.codehaus. org.apache. org.eclipse."
      + " org.springframework. org.hibernate. org.junit. org.gradle. org.slf4j. ch.qos."
      + " com.google. com.fasterxml. com.zaxxer. io.netty. io.grpc. io.vertx. io.undertow."
      + " io.reactivex. reactor. akka. dev.interlock.internal. dev.interlock.lock.");

  /**
   * Splits a stack. The first and the last of the library frames on top stay in view, since they
   * say what the thread is doing and which call led there.
   */
  public static List<FrameRun> of(List<Location> stack) {
    List<FrameRun> runs = new ArrayList<>();
    for (int start = 0, end = 0; start < stack.size(); start = end) {
      boolean library = isLibrary(stack.get(start));
      while (end < stack.size() && isLibrary(stack.get(end)) == library) {
        end++;
      }
      if (library && start == 0 && end > 3) {
        // With no application frame below, the library's own frames are the story.
        int hiddenEnd = end == stack.size() ? 1 : end - 1;
        runs.add(new FrameRun(stack.subList(0, 1), true, false));
        if (hiddenEnd > 1) {
          runs.add(new FrameRun(stack.subList(1, hiddenEnd), true, true));
        }
        runs.add(new FrameRun(stack.subList(hiddenEnd, end), true, false));
      } else {
        boolean folded = library && start > 0 && end - start > 1;
        runs.add(new FrameRun(stack.subList(start, end), library, folded));
      }
    }
    return runs;
  }

  /** Returns the innermost frame that says most: the application's, a library's, or the JDK's. */
  public static String headline(List<Location> stack) {
    Location best = null;
    int least = Integer.MAX_VALUE;
    for (int depth = 0; depth < stack.size() && least > 0; depth++) {
      int dullness = dullness(stack.get(depth));
      if (dullness < least) {
        least = dullness;
        best = stack.get(depth);
      }
    }
    return best == null ? "no Java frames" : best.toString();
  }

  /** Returns the frames, one on each line. */
  public String text() {
    return frames.stream()
        .map(frame -> Text.printable(frame.toString()))
        .collect(Collectors.joining("\n"));
  }

  /** Words what a folded run hides. */
  public String label() {
    return frames.size() + " library frames";
  }

  private static int dullness(Location frame) {
    if (!isLibrary(frame)) {
      return 0;
    }
    return !JDK.match(frame) ? 1 : !PARKING.match(frame) ? 2 : 3;
  }

  private static boolean isLibrary(Location frame) {
    return LIBRARIES.match(frame);
  }
}
