package dev.interlock.diagnosis.internal.snapshot;

import dev.interlock.diagnosis.internal.Waits;

/**
 * Something that a thread can wait for. It holds only text, so it keeps no object alive.
 *
 * @param type decides who can end a wait for it
 * @param key joins a wait to the holds of the same thing, and stays the same between snapshots
 * @param label worded for a person, such as {@code lock "conn"}
 */
public record Resource(ResourceType type, String key, String label) {
  /** Returns the resource that an object stands for, keyed as the JVM's own reports key it. */
  public static Resource of(ResourceType type, Object object) {
    return of(type, object.getClass().getName(), keyOf(object));
  }

  /** Returns a resource that is labelled by its class and the number at the end of its key. */
  public static Resource of(ResourceType type, String className, String key) {
    String name = className.substring(className.lastIndexOf('.') + 1);
    if (className.startsWith("java.util.concurrent.")) {
      name = name.replace("AbstractQueuedSynchronizer$ConditionObject", "Condition");
      name = name.indexOf('$') > 0 && !name.contains("Map$")
          ? name.substring(0, name.indexOf('$'))
          : name;
    }
    if (className.equals(Waits.INTERLOCK_LOCK)) {
      name = "Interlock lock";
    }
    String label = name + "@" + key.substring(key.lastIndexOf('@') + 1);
    return new Resource(type, key, type == ResourceType.MONITOR ? "monitor " + label : label);
  }

  /** Returns {@code class@identity}, without calling any method of the object's own. */
  public static String keyOf(Object object) {
    return object.getClass().getName() + '@' + Integer.toHexString(System.identityHashCode(object));
  }
}
