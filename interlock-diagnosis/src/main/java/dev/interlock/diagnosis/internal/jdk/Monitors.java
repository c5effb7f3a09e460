package dev.interlock.diagnosis.internal.jdk;

import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Location;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A thread's monitors, virtual threads included, as JDK 25 reads them for its JSON dump. */
final class Monitors {
  private static final String SNAPSHOT = "jdk.internal.vm.ThreadSnapshot";
  private static final @Nullable Method TAKE = Peek.method(SNAPSHOT, "of", Thread.class);
  private static final @Nullable Method STATE = Peek.method(SNAPSHOT, "threadState");
  private static final Peek STACK = Peek.at(SNAPSHOT, "stackTrace");
  private static final Peek LOCKS = Peek.at(SNAPSHOT, "locks");
  private static final Peek BLOCKER = Peek.at(SNAPSHOT, "blocker");
  private static final Peek BLOCKER_OBJECT = Peek.at(SNAPSHOT + "$ThreadBlocker", "obj");
  private static final Peek LOCK_DEPTH = Peek.at(SNAPSHOT + "$ThreadLock", "depth");
  private static final @Nullable Method LOCK_OBJECT =
      Peek.method(SNAPSHOT + "$ThreadLock", "lockObject");

  private Monitors() {}

  static boolean areReadable() {
    return TAKE != null;
  }

  static boolean ownsAny(Thread thread) {
    return !LOCKS.elements(Peek.call(TAKE, null, thread)).isEmpty();
  }

  /** Adds the monitors that a thread holds and the one that it is stopped at; stops only it. */
  static void describe(ThreadBuilder entry, Thread thread) {
    Object snapshot = Peek.call(TAKE, null, thread);
    if (!(STACK.of(snapshot) instanceof StackTraceElement[] frames)) {
      return;
    }
    List<Location> stack = Location.of(frames);
    entry.stack(stack).progress(stack.hashCode());
    List<@Nullable Object> locks = LOCKS.elements(snapshot);
    for (int i = locks.size() - 1; i >= 0; i--) {
      Object monitor = Peek.call(LOCK_OBJECT, locks.get(i));
      int depth = (int) LOCK_DEPTH.number(locks.get(i));
      if (monitor != null) {
        Location site = depth >= 0 && depth < stack.size() ? stack.get(depth) : null;
        entry.holds(new Hold(Resource.of(ResourceType.MONITOR, monitor), Mode.EXCLUSIVE, site));
      }
    }
    Object blocker = BLOCKER_OBJECT.of(BLOCKER.of(snapshot));
    if (blocker != null) {
      entry.stoppedAt(blocker.getClass().getName(), Resource.keyOf(blocker));
      if (Peek.call(STATE, snapshot) == Thread.State.BLOCKED) {
        entry.waits(new Wait(Resource.of(ResourceType.MONITOR, blocker), false));
      }
    }
  }
}
