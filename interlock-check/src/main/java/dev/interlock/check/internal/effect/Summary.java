package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Condition;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The effects of a method, or of any of the methods that one virtual call can lead to. It keeps the
 * first chain for each action, and a bounded number of actions, which is what makes time linear.
 */
public final class Summary {
  private static final int MAX_INTERLOCK_EFFECTS = 128;
  private static final int MAX_JDK_EFFECTS = 24;
  private static final int MAX_OPEN_CALLS = 12;

  /** The method whose parameters the effects speak of. */
  final Method method;

  final List<Effect> effects = new ArrayList<>(0);
  final List<Link> callers = new ArrayList<>(0);
  final List<Link> callees = new ArrayList<>(0);

  /** How many of the effects have been passed to the callers. */
  int published;

  /** How many more calls may be linked as a result of what callees do. */
  int linkBudget = 512;

  boolean overflowed;

  private @Nullable Set<Key> keys;
  private int interlockEffects;
  private int jdkEffects;
  private int openCalls;

  /**
   * One way for a caller to reach a callee.
   *
   * @param via the chain up to the call, and what is held there; null for one of several
   *     implementations, which adds nothing to the chain
   * @param arguments plain values, in the caller's terms
   */
  record Link(Summary caller, Summary callee, @Nullable Effect via, List<Value> arguments) {
    boolean isDetached() {
      return via != null && via.detached();
    }
  }

  private record Key(
      Action action,
      List<Hold> held,
      int suppressed,
      boolean guessed,
      boolean detached,
      List<Condition> needs) {}

  Summary(Method method) {
    this.method = method;
  }

  /** Returns what the method does. */
  public List<Effect> effects() {
    return effects;
  }

  /** Returns whether an effect of this sort would be turned away. */
  boolean isFullFor(Action action) {
    if (action instanceof Action.Call) {
      return openCalls >= MAX_OPEN_CALLS;
    }
    return isJdkTake(action)
        ? jdkEffects >= MAX_JDK_EFFECTS
        : interlockEffects >= MAX_INTERLOCK_EFFECTS;
  }

  /** Returns whether the effect was new and there was room for it. */
  boolean add(Effect effect) {
    Action action = effect.action();
    Key key = new Key(
        action,
        effect.held(),
        effect.suppressed(),
        effect.guesses() > 0,
        effect.detached(),
        effect.needs());
    if (keys == null) {
      keys = new HashSet<>();
    }
    // A call under a lock is what a helper such as withLock(task) is for, so it has more room.
    boolean underLock = action instanceof Action.Call && !effect.held().isEmpty();
    if (underLock ? openCalls >= 4 * MAX_OPEN_CALLS : isFullFor(action)) {
      overflowed |= action instanceof Action.Take take && take.isInterlock() && !keys.contains(key);
      return false;
    }
    if (!keys.add(key)) {
      return false;
    }
    if (action instanceof Action.Call) {
      openCalls++;
    } else if (isJdkTake(action)) {
      jdkEffects++;
    } else {
      interlockEffects++;
    }
    return effects.add(effect);
  }

  static boolean isJdkTake(Action action) {
    return action instanceof Action.Take take && !take.isInterlock();
  }
}
