package dev.interlock.diagnosis.internal;

import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a thread's wait from what every JVM and every dump tells: state, blocker and stack. */
public final class Waits {
  /** The class of what a thread is parked on while it waits for one of Interlock's locks. */
  public static final String INTERLOCK_LOCK = "dev.interlock.internal.lock.RawLock";

  private static final String CONCURRENT = "java.util.concurrent.";
  private static final String LOCKS = CONCURRENT + "locks.";

  /** How far below a park a pool's {@code getConnection} may lie. */
  private static final int BORROW_DEPTH = 4;

  private Waits() {}

  /** The monitor or park blocker that a thread is stopped at. */
  public record Blocker(String className, String key) {}

  /** Returns the wait of a thread, or null if it is running or sleeping. */
  public static @Nullable Wait read(
      long id, Thread.State state, @Nullable Blocker blocker, List<Location> stack) {
    if (state == Thread.State.BLOCKED) {
      return new Wait(resource(ResourceType.MONITOR, blocker, id, "a monitor"), false);
    }
    List<Location> call = Stacks.call(stack);
    if (state == Thread.State.RUNNABLE) {
      return isUntimedRead(call)
          ? new Wait(resource(ResourceType.INPUT, null, id, "input"), false)
          : null;
    }
    boolean timed = state == Thread.State.TIMED_WAITING;
    if ((!timed && state != Thread.State.WAITING) || Stacks.has(call, "Thread", "sleep")) {
      return null;
    }
    if (Stacks.has(call, "java.lang.Thread", "join")) {
      return new Wait(
          blocker == null
              ? resource(ResourceType.THREAD, null, id, "a thread to end")
              : endOf(blocker.key(), "a thread to end"),
          timed);
    }
    ResourceType type = blocker == null || Stacks.isInObjectWait(stack)
        ? ResourceType.SIGNAL
        : parkedOn(blocker.className());
    if (type == ResourceType.SIGNAL || type == ResourceType.PERMITS) {
      if (isBorrowing(stack, call.size())) {
        return new Wait(resource(ResourceType.CONNECTIONS, null, id, "a pooled connection"), timed);
      }
      if (isUntimedRead(call)) {
        return new Wait(resource(ResourceType.INPUT, null, id, "input"), timed);
      }
    }
    if (type == ResourceType.SIGNAL) {
      return new Wait(signal(id, blocker, call), timed);
    }
    boolean shared =
        Stacks.has(call, "$ReadLock", "") || Stacks.has(call, "StampedLock", "acquireRead");
    return new Wait(resource(type, blocker, id, ""), shared ? Mode.SHARED : Mode.EXCLUSIVE, timed);
  }

  /** Returns what sort of resource a park blocker of this class is. */
  public static ResourceType parkedOn(String className) {
    if (className.startsWith(LOCKS + "Reentrant") || className.equals(INTERLOCK_LOCK)) {
      return ResourceType.LOCK;
    }
    if (className.equals(LOCKS + "StampedLock")) {
      return ResourceType.STAMP;
    }
    if (className.startsWith(CONCURRENT + "Semaphore$")) {
      return ResourceType.PERMITS;
    }
    boolean future = className.endsWith("FutureTask")
        || className.equals(CONCURRENT + "CompletableFuture$Signaller");
    return future ? ResourceType.FUTURE : ResourceType.SIGNAL;
  }

  /** Returns the resource that stands for the end of the thread whose object has this key. */
  public static Resource endOf(String threadKey, String label) {
    return new Resource(ResourceType.THREAD, "end of " + threadKey, label);
  }

  /** Returns whether a thread that is stopped at the blocker cannot also own it exclusively. */
  public static boolean isReentrant(Blocker blocker, @Nullable Wait wait) {
    ResourceType type = wait == null ? ResourceType.SIGNAL : wait.resource().type();
    return switch (type) {
      case STAMP, PERMITS -> false;
      case LOCK -> parkedOn(blocker.className()) == ResourceType.LOCK;
      default -> true;
    };
  }

  private static Resource signal(long id, @Nullable Blocker blocker, List<Location> call) {
    Resource signal = resource(ResourceType.SIGNAL, blocker, id, "an unpark");
    String label = signal.label();
    if (Stacks.awaitsRoom(call)) {
      label = "room in a queue";
    } else if (Stacks.has(call, "Queue", "take") || Stacks.has(call, "Deque", "take")) {
      label = "an element of a queue";
    } else if (Stacks.has(call, "CyclicBarrier", "await")) {
      label = "the other parties of a barrier";
    } else if (Stacks.isInObjectWait(call)) {
      label = blocker == null ? "a notification" : "a notification on " + label;
    }
    return new Resource(ResourceType.SIGNAL, signal.key(), label);
  }

  private static Resource resource(
      ResourceType type, @Nullable Blocker blocker, long id, String unnamed) {
    return blocker == null
        ? new Resource(type, "wait of " + id, unnamed)
        : Resource.of(type, blocker.className(), blocker.key());
  }

  private static boolean isBorrowing(List<Location> stack, int from) {
    List<Location> callers = stack.subList(from, Math.min(stack.size(), from + BORROW_DEPTH));
    return Stacks.has(callers, "Pool", "getConnection")
        || Stacks.has(callers, "Pool", "borrowConnection")
        || Stacks.has(callers, "DataSource", "getConnection");
  }

  /** Before JDK 13 a socket's stack does not tell whether the read has a time-out. */
  private static boolean isUntimedRead(List<Location> call) {
    return Stacks.has(call, "NioSocketImpl", "implRead")
        && !Stacks.has(call, "NioSocketImpl", "timedRead");
  }
}
