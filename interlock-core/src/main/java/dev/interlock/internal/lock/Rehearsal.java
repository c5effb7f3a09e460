package dev.interlock.internal.lock;

import dev.interlock.finding.Kind;
import dev.interlock.finding.Status;
import dev.interlock.internal.Headroom;
import dev.interlock.internal.Log;
import dev.interlock.internal.bridge.AgentLink;
import dev.interlock.internal.finding.FindingStore;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Does, when the first lock is made, what the JVM would otherwise do at its first use. Loading and
 * linking need heap and much stack, which a release cannot count on, and a class whose initialiser
 * overflows is broken for good.
 *
 * <p>So is, on JDK 25, a lambda that overflows while it is the first to capture its kinds of value.
 * Those on the way into and out of a lock therefore capture one reference at most, as one here
 * does.
 */
final class Rehearsal {
  private static volatile boolean done;

  private Rehearsal() {}

  static void once() {
    if (!done) {
      Headroom.prepare();
      initialiseClasses();
      useAWord();
      Sites.current();
      done = true;
    }
  }

  private static void initialiseClasses() {
    List<Class<?>> types = List.of(
        AgentLink.class,
        CoarseClock.class,
        FindingStore.class,
        Histogram.class,
        Holders.class,
        Kind.class,
        LockSupport.class,
        Log.class,
        OrderGraph.class,
        OutOfLine.class,
        Patience.class,
        Release.class,
        Status.class,
        Strictness.class,
        WaitCycles.class,
        WalkBudget.class);
    try {
      for (Class<?> type : types) {
        MethodHandles.lookup().ensureInitialized(type);
      }
    } catch (IllegalAccessException impossible) {
      throw new LinkageError("A lock cannot reach its own classes", impossible);
    }
  }

  /** Links each access to the word, on one that nobody else sees. */
  private static void useAWord() {
    LockWord word = new LockWord();
    List.of(false).forEach(word::tryEnterOnce);
    word.addReader();
    word.leave(false);
    word.tryEnter(true);
    word.leave(true);
    word.leave(true);
    word.tryEnter(false);
  }
}
