package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Parameter;
import dev.interlock.check.internal.effect.Action.Take;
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

  boolean areSame(Take held, Take wanted) {
    Value a = held.lock();
    Value b = wanted.lock();
    if (a.equals(b) && isDefinite(a)) {
      return true;
    }
    return held.id() instanceof DeclaredLock lock
        && lock.equals(wanted.id())
        && isTheOnlyOne(a)
        && isTheOnlyOne(b)
        && !areSiblings(a, b);
  }

  /** Returns whether a value is one object each time, unlike an element of a collection. */
  static boolean isDefinite(Value value) {
    if (value instanceof Field read) {
      return read.base() == null || isDefinite(read.base());
    }
    return value instanceof Parameter
        || value instanceof Made
        || value instanceof Value.ClassObject;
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
