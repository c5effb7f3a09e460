package dev.interlock.internal.point;

import dev.interlock.internal.Text;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which tasks a gate catches. The host's objects are only ever compared by identity. */
public final class Filter {
  /** Catches every task. */
  public static final Filter ALL = new Filter(null, null, null, 0);

  private final @Nullable Object instance;
  private final @Nullable Thread thread;
  private final @Nullable Caller caller;
  private final long pass;

  /** Creates a filter; null and zero mean any. */
  public Filter(
      @Nullable Object instance, @Nullable Thread thread, @Nullable Caller caller, long pass) {
    this.instance = instance;
    this.thread = thread;
    this.caller = caller;
    this.pass = pass;
  }

  /** Returns whether the task on this thread meets every condition but the number of its pass. */
  boolean matches(@Nullable Object arriving) {
    return (instance == null || instance == arriving)
        && (thread == null || thread == Thread.currentThread())
        && (caller == null || caller.isOnStack());
  }

  boolean matchesPass(long number) {
    return pass == 0 || pass == number;
  }

  /** Returns whether a match shows by itself whose task it is. */
  boolean identifies() {
    return instance != null || thread != null;
  }

  /** Returns whether the two were meant for different tasks. */
  boolean differsFrom(Filter other) {
    return (instance != null && other.instance != null && instance != other.instance)
        || (thread != null && other.thread != null && thread != other.thread)
        || (caller != null && other.caller != null && !caller.equals(other.caller))
        || (pass != 0 && other.pass != 0 && pass != other.pass);
  }

  /** Returns the conditions in words; empty if there are none. */
  @Override
  public String toString() {
    List<String> conditions = new ArrayList<>();
    if (instance != null) {
      conditions.add("forInstance(one " + instance.getClass().getName() + ")");
    }
    if (thread != null) {
      conditions.add("thread " + Text.quoted(thread.getName()));
    }
    if (caller != null) {
      conditions.add("caller " + caller.className() + "." + caller.method());
    }
    if (pass != 0) {
      conditions.add("pass " + pass);
    }
    return String.join(", ", conditions);
  }

  /** A method that must be on the stack. */
  public record Caller(String className, String method) {
    /** Returns the method, which the class must declare. */
    public static Caller of(Class<?> type, String method) {
      List<String> declared = Arrays.stream(type.getDeclaredMethods())
          .filter(candidate -> !candidate.isSynthetic())
          .map(Method::getName)
          .distinct()
          .toList();
      if (!declared.contains(method)) {
        throw new IllegalArgumentException(type.getName() + " declares no method "
            + Text.quoted(method) + ". Nearest: " + Text.nearest(method, declared, 3));
      }
      return new Caller(type.getName(), method);
    }

    boolean isOnStack() {
      String lambda = "lambda$" + method + "$";
      return StackWalker.getInstance()
          .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(className)
              && (frame.getMethodName().equals(method)
                  || frame.getMethodName().startsWith(lambda))));
    }
  }
}
