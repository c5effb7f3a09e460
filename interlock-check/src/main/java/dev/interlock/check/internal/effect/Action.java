package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.program.LockId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a method does, itself or through a call, and that matters under a lock. */
public sealed interface Action {
  /** What sort of thing is locked. */
  enum Family {
    INTERLOCK,
    MONITOR,
    LOCK,
    /** The bins of a {@code ConcurrentHashMap}. */
    BINS
  }

  /** For how long an acquisition can wait. */
  enum Patience {
    NONE,
    TIMED,
    FOREVER
  }

  /**
   * Takes a lock.
   *
   * @param lock the object, in the terms of the method that the action belongs to
   * @param id which lock that is, if known yet
   */
  record Take(Family family, Value lock, @Nullable LockId id, boolean reads, Patience patience)
      implements Action {
    public boolean isInterlock() {
      return family == Family.INTERLOCK;
    }

    /** Returns the lock's name, worded for a person. */
    public String label() {
      if (id != null) {
        return id.label();
      }
      return lock instanceof Value.Field read ? read.field().label() : "a lock";
    }
  }

  /** Waits for a future or a thread. */
  record Wait(Member call) implements Action {}

  /** Reaches a yield point. */
  record Point(Member call) implements Action {}

  /**
   * A call. It is an effect only while its receiver is a parameter, so that each caller can tell
   * where it leads.
   *
   * @param operands plain values, the receiver first
   */
  record Call(int opcode, Member member, List<Value> operands) implements Action {}
}
