package dev.interlock.check.internal.code;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Interlock's own API as bytecode names it, so that its jars need not be among the inputs. */
public final class Api {
  public static final String ROOT = "dev/interlock/";
  public static final String MUTEX = ROOT + "lock/Mutex";
  public static final String RW_LOCK = ROOT + "lock/RwLock";
  public static final String GUARD = ROOT + "lock/Guard";
  public static final String LOCK_ORDER = ROOT + "lock/LockOrder";
  public static final String EVENT_LOOP = ROOT + "loop/EventLoop";
  public static final String OFFLOAD = ROOT + "loop/Offload";
  public static final String YIELD_POINT = ROOT + "point/YieldPoint";
  public static final String FAILPOINT = ROOT + "point/Failpoint";
  public static final String INJECT = ROOT + "point/Inject";
  public static final String GATE = ROOT + "point/Gate";

  private static final List<String> IMPLEMENTATION =
      List.of("lock/", "loop/", "point/", "internal/");
  private static final List<String> TOOLS =
      List.of("agent/", "diagnosis/", "explore/", "junit/", "metrics/", "watchdog/");
  private static final Set<String> PASSES = Set.of("pass", "after", "block");
  private static final Map<String, Form> FORMS = Map.ofEntries(
      Map.entry("lock", Form.GUARD),
      Map.entry("lockInterruptibly", Form.GUARD),
      Map.entry("read", Form.GUARD),
      Map.entry("readInterruptibly", Form.GUARD),
      Map.entry("write", Form.GUARD),
      Map.entry("writeInterruptibly", Form.GUARD),
      Map.entry("tryLock", Form.ATTEMPT),
      Map.entry("tryRead", Form.ATTEMPT),
      Map.entry("tryWrite", Form.ATTEMPT),
      Map.entry("with", Form.LAMBDA),
      Map.entry("withBoth", Form.LAMBDA),
      Map.entry("withRead", Form.LAMBDA),
      Map.entry("withWrite", Form.LAMBDA),
      Map.entry("run", Form.LAMBDA),
      Map.entry("runRead", Form.LAMBDA),
      Map.entry("runWrite", Form.LAMBDA));

  /** The ways to take a lock. */
  public enum Form {
    /** Returns a guard. */
    GUARD,
    /** Returns an optional guard. */
    ATTEMPT,
    /** Runs its last operand under the lock. */
    LAMBDA
  }

  private Api() {}

  /** Returns whether a class is part of the locks and points, whose insides no rule looks at. */
  public static boolean isImplementation(String className) {
    return className.startsWith(ROOT)
        && IMPLEMENTATION.stream().anyMatch(part -> className.startsWith(part, ROOT.length()));
  }

  /**
   * Returns whether a class is of one of Interlock's libraries, which take none of a user's locks.
   */
  static boolean isOwnLibrary(String className) {
    return isImplementation(className)
        || (className.startsWith(ROOT)
            && TOOLS.stream().anyMatch(part -> className.startsWith(part, ROOT.length())));
  }

  public static boolean isLock(String className) {
    return className.equals(MUTEX) || className.equals(RW_LOCK);
  }

  public static boolean isPoint(String className) {
    return className.equals(YIELD_POINT) || className.equals(FAILPOINT);
  }

  /** Returns how a call takes a lock, or null if it takes none. */
  public static @Nullable Form form(Member call) {
    return isLock(call.owner()) ? FORMS.get(call.name()) : null;
  }

  /** Returns whether a call that takes a lock takes it for reading. */
  public static boolean reads(Member call) {
    return call.name().startsWith("read") || call.name().endsWith("Read");
  }

  /** Returns whether a call creates a lock. */
  public static boolean createsLock(Member call) {
    return (call.owner().equals(LOCK_ORDER) || isLock(call.owner())) && isLock(call.type());
  }

  /** Returns whether a call returns a lock's plain JDK view. */
  public static boolean isLockView(Member call) {
    return isLock(call.owner()) && call.type().startsWith(Jdk.LOCKS);
  }

  /** Returns whether a call, to a lock or to any accessor, returns a guard. */
  public static boolean yieldsGuard(Member call) {
    return call.descriptor().endsWith(")L" + GUARD + ";") || form(call) == Form.ATTEMPT;
  }

  public static boolean isOptionalGuard(Value value) {
    return value instanceof Value.Made made && form(made.member()) == Form.ATTEMPT;
  }

  /** Returns whether a call only takes, uses or releases a lock. */
  static boolean isLockOperation(Member call) {
    return call.owner().equals(GUARD) || yieldsGuard(call);
  }

  /** Returns whether a call reaches a yield point. */
  public static boolean passesPoint(Member call) {
    return call.owner().equals(YIELD_POINT) && PASSES.contains(call.name());
  }

  /** Returns whether a call declares a yield point or a failpoint. */
  public static boolean declaresPoint(Member call) {
    return isPoint(call.owner()) && call.name().equals("of");
  }
}
