package dev.interlock.examples.store;

import dev.interlock.lock.LockOrder;

/** The one place that says in which order the service takes its locks. */
public final class Locks {
  /** Outermost first. Each lock's field says what it guards. */
  public static final LockOrder ORDER = LockOrder.of("control > tenant_pool > engine > conn"
      + " > vec_index / graph_index / scoring_cache > active_sessions > hlc");

  private Locks() {}
}
