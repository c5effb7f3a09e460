package dev.interlock.agent.internal.track;

/** An object that is part of some {@link Dependency}. It outlives the object, as text. */
public final class LockNode extends WeakKey {
  /** The object's class; for a class's own monitor, that class; for Interlock's locks, the name. */
  public final String name;

  /** Whether the object is a {@link Class}. */
  public final boolean isClass;

  /** Whether the object is a map that the JDK keeps for itself, and runs none of the host under. */
  boolean jdkPrivate;

  /** Whether the object has been in some request that was not {@link Dependency#settingUp}. */
  boolean known;

  /** The hash of the first lock that was asked for under this one; a lossy table has the rest. */
  int firstTakenUnder;

  /** Creates the node of an object that is being locked in the given way. */
  public LockNode(Object lock, long access) {
    super(lock);
    isClass = lock instanceof Class;
    if (Access.family(access) == Access.OWN) {
      name = lock.toString(); // Interlock's own code.
    } else {
      name = (lock instanceof Class<?> type ? type : lock.getClass()).getName();
    }
  }
}
