package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Field;
import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Names monitors and JDK locks, where that can be done with confidence: by the field that the
 * object is created for, or, for an object that locks itself, by its class.
 */
public final class JdkLocks {
  private final Program program;
  private final Uses uses;
  private final Origins origins;
  private final Map<String, Optional<LockId>> selfLocking = new HashMap<>();

  JdkLocks(Program program, Uses uses, Origins origins) {
    this.program = program;
    this.uses = uses;
    this.origins = origins;
  }

  /** Returns the monitor of a plain value. */
  public @Nullable LockId monitor(Value value) {
    if (value instanceof Value.ClassObject type) {
      return new LockId.Jdk(
          type, "the monitor of " + Member.simpleName(type.name()) + ".class", true);
    }
    String type = value.type();
    LockId byClass = byClass(type);
    boolean oneOfSeveral =
        value instanceof Field read && read.base() == null && uses.allocations(type) > 1;
    if (byClass != null && !oneOfSeveral) {
      return byClass;
    }
    List<Value> sources = origins.of(value);
    if (sources.size() == 1 && sources.get(0) instanceof Parameter self) {
      return byClass(self.method().owner().name());
    }
    return byHome(value, "the monitor of ");
  }

  /** Returns the {@code Lock} or {@code ReadWriteLock} that a plain value is. */
  public @Nullable LockId lock(Value value) {
    return byHome(value, "the lock ");
  }

  /** Returns the bins of a plain value, if it is a {@code ConcurrentHashMap}. */
  public @Nullable LockId bins(Value map) {
    boolean concurrent = map instanceof Field
        && origins.of(map).stream()
            .allMatch(origin ->
                origin instanceof Made made && made.member().is(Jdk.CONCURRENT_HASH_MAP, "<init>"));
    return concurrent ? byHome(map, "a bin of ") : null;
  }

  private @Nullable LockId byHome(Value value, String role) {
    if (value instanceof Value.Element) {
      return null;
    }
    List<Value> sources = origins.of(value);
    Member home = null;
    for (Value source : sources) {
      if (!(source instanceof Made made) || made.how() != How.NEW) {
        return null;
      }
      Member own = uses.home(made.site());
      if (own == null && sources.size() == 1 && value instanceof Parameter) {
        String label = role + "the object made at " + made.site().location();
        return new LockId.Jdk(List.of(role, made.site()), label, true);
      }
      if (own == null || (home != null && !home.equals(own))) {
        return null;
      }
      home = own;
    }
    return home == null
        ? null
        : new LockId.Jdk(List.of(role, home), role + home.label(), isStatic(home));
  }

  private boolean isStatic(Member field) {
    return uses.stores(field).get(0).opcode() == Opcodes.PUTSTATIC;
  }

  /** An object has one monitor, so it is named after its highest class that uses it. */
  private @Nullable LockId byClass(String type) {
    return selfLocking.computeIfAbsent(type, this::highestSelfLocking).orElse(null);
  }

  private Optional<LockId> highestSelfLocking(String type) {
    LockId highest = null;
    for (String name : program.ancestors(type)) {
      ClassInfo ancestor = program.find(name);
      if (ancestor != null
          && program.hasCode(name)
          && ancestor.methods().stream().anyMatch(JdkLocks::locksThis)) {
        highest = new LockId.Jdk(ancestor, "the monitor of a " + Member.simpleName(name), false);
      }
    }
    return Optional.ofNullable(highest);
  }

  private static boolean locksThis(Method method) {
    for (Step step : method.steps()) {
      if (step.opcode() == Opcodes.MONITORENTER
          && step.last() instanceof Parameter monitor
          && monitor.isThis()) {
        return true;
      }
    }
    return false;
  }
}
