package dev.interlock.agent.internal.track;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Stands for an object of the host in a map, by identity, without keeping it alive. */
public class WeakKey extends WeakReference<Object> {
  private final int hash;

  /** Creates a key that equals every other key of the same living object. */
  public WeakKey(Object referent) {
    super(referent);
    hash = System.identityHashCode(referent);
  }

  /** Returns whether the object has been collected. */
  public final boolean isGone() {
    return refersTo(null);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    if (other == this) {
      return true;
    }
    Object referent = get();
    return referent != null && other instanceof WeakKey key && key.get() == referent;
  }

  /** Returns the identity hash of the object. */
  @Override
  public final int hashCode() {
    return hash;
  }
}
