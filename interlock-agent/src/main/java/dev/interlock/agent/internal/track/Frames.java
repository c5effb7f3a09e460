package dev.interlock.agent.internal.track;

import java.util.Arrays;

/** Reads the stack of a thread that is inside a hook. */
public final class Frames {
  private static final String[] MACHINERY = {
    "dev.interlock.agent.internal.",
    "java.interlock.",
    "java.util.concurrent.locks.",
    "dev.interlock.internal.bridge.",
    "dev.interlock.internal.lock.",
    "dev.interlock.lock."
  };
  private static final String[] JDK_RUNTIME = {
    "java.lang.", "java.security.", "java.util.jar.", "java.util.zip.", "jdk.internal.", "sun."
  };

  private static final String MAP = "java.util.concurrent.ConcurrentHashMap";

  private Frames() {}

  /** Returns the current stack, from the code that takes a lock outwards. */
  public static StackTraceElement[] fromSite() {
    StackTraceElement[] stack = new Throwable().getStackTrace();
    int first = 0;
    while (first < stack.length && startsWithAny(stack[first].getClassName(), MACHINERY)) {
      first++;
    }
    return Arrays.copyOfRange(stack, first, stack.length);
  }

  /** Returns whether the map whose bin is being locked was called by the JDK's own run time. */
  static boolean isRuntimeMap(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      String className = frame.getClassName();
      if (!className.startsWith(MAP)) {
        return startsWithAny(className, JDK_RUNTIME)
            && !className.contains(".reflect.")
            && !className.equals("java.lang.Iterable")
            && !className.endsWith("Thread");
      }
    }
    return false;
  }

  /** Returns whether some frame could hold a bin; a stack that is cut short may have none. */
  static boolean callsMap(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (frame.getClassName().startsWith(MAP)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a finalizer or cleaner runs, which comes after all use of its object. */
  static boolean isCleaningUp(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      String className = frame.getClassName();
      if (className.equals("java.lang.ref.Finalizer")
          || className.equals("jdk.internal.ref.CleanerImpl")) {
        return true;
      }
    }
    return false;
  }

  /** See {@link Dependency#settingUp}. */
  static boolean isSettingUp(StackTraceElement[] stack, LockNode[] locks) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().equals("<clinit>")
          || (frame.getMethodName().equals("<init>") && constructsAny(frame, locks))) {
        return true;
      }
    }
    return false;
  }

  private static boolean constructsAny(StackTraceElement constructor, LockNode[] locks) {
    for (LockNode lock : locks) {
      if (!lock.isClass && !lock.known && lock.name.equals(constructor.getClassName())) {
        return true;
      }
    }
    return false;
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
