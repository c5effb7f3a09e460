package dev.interlock.diagnosis.snapshot;

/**
 * Something that a thread can wait for. It holds only text, so it keeps no object alive.
 *
 * @param type decides who can end a wait for it
 * @param key joins a wait to the holds of the same thing, and stays the same between snapshots
 * @param label worded for a person, such as {@code lock "conn"}
 */
public record Resource(Type type, String key, String label) {
  /** Returns the resource that an object stands for, keyed as the JVM's own reports key it. */
  public static Resource of(Type type, Object object) {
    return of(type, object.getClass().getName(), keyOf(object));
  }

  /** Returns a resource that is labelled by its class and the number at the end of its key. */
  public static Resource of(Type type, String className, String key) {
    String name = className.substring(className.lastIndexOf('.') + 1);
    if (className.startsWith("java.util.concurrent.")) {
      name = name.replace("AbstractQueuedSynchronizer$ConditionObject", "Condition");
      name = name.indexOf('$') > 0 && !name.contains("Map$") ? name.substring(0, name.indexOf('$')) : name;
    }
    String label = name + "@" + key.substring(key.lastIndexOf('@') + 1);
    return new Resource(type, key, type == Type.MONITOR ? "monitor " + label : label);
  }

  /** Returns {@code class@identity}, without calling any method of the object's own. */
  public static String keyOf(Object object) {
    return object.getClass().getName() + '@' + Integer.toHexString(System.identityHashCode(object));
  }

  /** The sorts of resource. A waiter needs all conflicting holders to let go, unless stated. */
  public enum Type {
    /** A {@code synchronized} monitor. */
    MONITOR,
    /** A lock that only its holder releases: exclusive or read-write. */
    LOCK,
    /** A class's initialisation. Several holders mean that it is one of them. */
    CLASS_INIT,
    /** A thread's end, held by that thread. */
    THREAD,
    /** A result, held by the thread that is computing it. One that is queued is a {@link #POOL}. */
    FUTURE,
    /** An executor, held by each of its workers, busy or idle. Any one of them will do. */
    POOL,
    /** A pool of connections, held by each borrower. Any one will do, and timed waits count. */
    CONNECTIONS,
    /** A {@code StampedLock}. Any thread may release it, so it proves a stall at most. */
    STAMP,
    /** A semaphore. Any holder will do, and any thread may release it, as with a stamp. */
    PERMITS,
    /**
     * A latch, a condition, a notification or a bare park. Nobody holds it; where its key is that
     * of a lock, the waiter must take that lock back before it goes on.
     */
    SIGNAL,
    /** Data from outside the process. */
    INPUT
  }
}
