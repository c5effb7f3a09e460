package dev.interlock.explore.internal.run;

import dev.interlock.explore.Run;
import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the line of a stack that a person would want to see. */
public final class UserCode {
  private static final List<String> PLUMBING = List.of(
      "dev.interlock.explore.internal.",
      "dev.interlock.internal.",
      "dev.interlock.lock.",
      "dev.interlock.loop.",
      "dev.interlock.point.",
      "dev.interlock.junit.internal.",
      "java.",
      "jdk.",
      "sun.",
      "kotlin.",
      "kotlinx.",
      "reactor.",
      "io.reactivex.",
      "com.google.common.util.concurrent.",
      "org.assertj.",
      "org.junit.");

  private UserCode() {}

  /** Returns {@code " (File.java:7)"}, or nothing for no site. */
  public static String at(@Nullable Location site) {
    if (site == null) {
      return "";
    }
    String file = site.file() == null ? site.className() : site.file();
    return " (" + Text.printable(file) + (site.line() == 0 ? "" : ":" + site.line()) + ")";
  }

  /** Returns the innermost frame of the user's on the calling thread. */
  static @Nullable Location here() {
    return StackWalker.getInstance()
        .walk(frames -> frames
            .takeWhile(frame -> isInTask(frame.getClassName()))
            .filter(frame -> isUsers(frame.getClassName()))
            .findFirst())
        .map(StackFrame::toStackTraceElement)
        .map(Location::of)
        .orElse(null);
  }

  /** Returns the innermost frame of the user's. */
  static @Nullable Location in(StackTraceElement[] stack) {
    int index = firstIn(stack);
    return index < 0 ? null : Location.of(stack[index]);
  }

  /** Returns the user's frames of a stack. */
  static List<Location> only(List<Location> stack) {
    return stack.stream()
        .takeWhile(frame -> isInTask(frame.className()))
        .filter(frame -> isUsers(frame.className()))
        .toList();
  }

  /** Words the call that leads out of the user's code, as in {@code Thread.sleep (A.java:7)}. */
  static String callIn(StackTraceElement[] stack) {
    int index = firstIn(stack);
    if (index >= 0) {
      return name(stack[Math.max(0, index - 1)]) + at(Location.of(stack[index]));
    }
    // A method reference, such as latch::await, leaves no frame of the user's.
    return Arrays.stream(stack)
        .takeWhile(frame -> isInTask(frame.getClassName()))
        .filter(frame -> frame.getClassName().startsWith("java."))
        .reduce((inner, outer) -> outer)
        .map(UserCode::name)
        .orElse("an unknown place");
  }

  /**
   * Returns the name of the scenario's method, if it is no lambda and takes nothing but the run.
   */
  static @Nullable String scenarioMethod() {
    String parameters = "(" + Run.class.descriptorString() + ")";
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames ->
            frames.filter(frame -> isUsers(frame.getClassName())).reduce((inner, outer) -> outer))
        .filter(frame -> frame.getDescriptor().startsWith(parameters))
        .map(StackFrame::getMethodName)
        .filter(name -> !name.contains("$"))
        .orElse(null);
  }

  private static String name(StackTraceElement frame) {
    String type = frame.getClassName().substring(frame.getClassName().lastIndexOf('.') + 1);
    return frame.getMethodName().equals("<init>")
        ? "new " + type
        : type + "." + frame.getMethodName();
  }

  private static int firstIn(StackTraceElement[] stack) {
    for (int i = 0; i < stack.length && isInTask(stack[i].getClassName()); i++) {
      if (isUsers(stack[i].getClassName())) {
        return i;
      }
    }
    return -1;
  }

  /**
   * Beyond the frame that runs a task lies the body, on whose stack the task merely happens to be.
   */
  private static boolean isInTask(String className) {
    return !className.equals(AsyncStages.class.getName());
  }

  /** Returns whether a class is neither Interlock's, the JDK's nor a common framework's. */
  public static boolean isUsers(String className) {
    for (String prefix : PLUMBING) {
      if (className.startsWith(prefix)) {
        return false;
      }
    }
    return true;
  }
}
