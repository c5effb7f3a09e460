package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Parameter;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Effect;
import dev.interlock.check.internal.effect.Hold;
import dev.interlock.check.internal.program.DeclaredLock;
import dev.interlock.check.internal.program.Model;
import java.util.List;

/**
 * Tells a lock that is taken again from a second lock of the same name. In doubt, it is a second.
 */
final class Instances {
  private final Model model;

  Instances(Model model) {
    this.model = model;
  }

  boolean areSame(Hold hold, Effect effect) {
    Take held = hold.take();
    Take wanted = (Take) effect.action();
    Value a = held.lock();
    Value b = wanted.lock();
    if (a.equals(b) && isDefinite(a, hold, effect)) {
      return true;
    }
    return held.id() instanceof DeclaredLock lock
        && lock.equals(wanted.id())
        && isTheOnlyOne(a)
        && isTheOnlyOne(b)
        && !areSiblings(a, b);
  }

  /** Returns whether a value is one object each time, unlike an element of a collection. */
  private static boolean isDefinite(Value value, Hold hold, Effect effect) {
    if (value instanceof Field read) {
      return read.base() == null || isDefinite(read.base(), hold, effect);
    }
    if (value instanceof Made made) {
      // One expression yields one object only within one run of its method, around the hold.
      List<Method> stack = effect.chain().stack().stream().map(Site::method).toList();
      int maker = stack.indexOf(made.site().method());
      return maker >= Math.max(0, stack.lastIndexOf(hold.site().method()));
    }
    return value instanceof Parameter;
  }

  /**
   * Returns whether a lock is reached by way of this object, its owner, or its class's only one.
   */
  private boolean isTheOnlyOne(Value lock) {
    if (!(lock instanceof Field read)) {
      return false;
    }
    Value owner = read.base();
    if (owner == null || isThis(owner)) {
      return true;
    }
    if (!(owner instanceof Field link) || linksPeers(link.field())) {
      return false;
    }
    List<Value> origins = model.origins().of(link);
    return origins.stream().allMatch(Instances::isThis)
        || (origins.size() == 1 && model.uses().allocations(link.field().type()) <= 1);
  }

  /** Returns whether a field, such as {@code parent} or {@code next}, is of its own class. */
  private boolean linksPeers(Member field) {
    return model.program().isSubtype(field.owner(), field.type())
        || model.program().isSubtype(field.type(), field.owner());
  }

  /** Returns whether two paths part at different fields of one class, as left and right do. */
  private static boolean areSiblings(Value a, Value b) {
    if (!(a instanceof Field first) || !(b instanceof Field second)) {
      return false;
    }
    if (!first.field().equals(second.field())) {
      return first.field().owner().equals(second.field().owner());
    }
    return first.base() != null
        && second.base() != null
        && areSiblings(first.base(), second.base());
  }

  static boolean isThis(Value value) {
    return value instanceof Parameter parameter && parameter.isThis();
  }
}
