package dev.interlock.agent.internal.weave;

import java.util.Set;

/** Decides whose monitors and calls are tracked. */
final class Scope {
  static final String MAP = "java/util/concurrent/ConcurrentHashMap";

  /**
   * The classes of {@code java.base} whose monitors a program can nest with its own. The rest of
   * that module is the run time, where hooks would cost much and find nothing that a user can fix.
   */
  private static final Set<String> BASE = Set.of(
      MAP,
      "java/lang/StringBuffer",
      "java/util/Hashtable",
      "java/util/Hashtable$Enumerator",
      "java/util/Properties",
      "java/util/Vector",
      "java/util/Vector$1",
      "java/util/Vector$Itr",
      "java/util/Vector$ListItr",
      "java/util/Stack",
      "java/util/Observable",
      "java/util/Timer",
      "java/util/TimerThread",
      "java/util/concurrent/CopyOnWriteArrayList",
      "java/util/concurrent/CopyOnWriteArrayList$COWSubList",
      "java/io/PrintStream",
      "java/io/PrintWriter",
      "java/io/ByteArrayOutputStream",
      "java/io/PipedInputStream",
      "java/io/PipedOutputStream");

  private Scope() {}

  static boolean tracks(Woven type) {
    String name = type.name();
    return switch (type.origin()) {
      case BASE -> BASE.contains(name) || name.startsWith("java/util/Collections$Synchronized");
      case PLATFORM ->
        (name.startsWith("java/") || name.startsWith("javax/"))
            && !name.startsWith("java/lang/")
            && !name.startsWith("java/interlock/")
            && !name.startsWith("javax/management/");
      // Interlock's own locks report through the link, and what they use inside is a leaf.
      case HOST ->
        !name.startsWith("dev/interlock/internal/")
            && !name.startsWith("dev/interlock/lock/")
            && !name.equals("dev/interlock/agent/IsolatedLoader");
    };
  }
}
