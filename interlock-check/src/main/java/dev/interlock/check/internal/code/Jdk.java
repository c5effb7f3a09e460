package dev.interlock.check.internal.code;

import java.util.Set;
import org.objectweb.asm.Opcodes;

/** What the checker knows of the JDK, and of Kotlin's run time, without reading their code. */
public final class Jdk {
  public static final String OBJECT = "java/lang/Object";
  public static final String FUTURE = "java/util/concurrent/Future";
  public static final String STAGE = "java/util/concurrent/CompletionStage";
  public static final String THREAD = "java/lang/Thread";
  public static final String LOCKS = "java/util/concurrent/locks/";
  public static final String CONCURRENT_HASH_MAP = "java/util/concurrent/ConcurrentHashMap";

  public static final Member RUN = new Member("java/lang/Runnable", "run", "()V");

  private static final String OPTIONAL = "java/util/Optional";
  private static final Set<String> LOCK_TYPES = Set.of(
      LOCKS + "Lock",
      LOCKS + "ReentrantLock",
      LOCKS + "ReentrantReadWriteLock$ReadLock",
      LOCKS + "ReentrantReadWriteLock$WriteLock");
  private static final Set<String> WRAPPERS =
      Set.of(OPTIONAL, "java/util/List", "java/util/Set", "java/util/Map");
  private static final Set<String> TAKES = Set.of("lock", "lockInterruptibly", "tryLock");
  private static final Set<String> UNWRAPS = Set.of("get", "orElse", "orElseThrow");
  private static final Set<String> ADDS =
      Set.of("add", "addFirst", "addLast", "offer", "push", "put", "putIfAbsent", "set");
  private static final Set<String> GETS =
      Set.of("get", "getFirst", "getLast", "next", "peek", "poll", "pop", "take");
  private static final Set<String> VIEWS = Set.of(
      "iterator", "listIterator", "keySet", "values", "entrySet", "subList", "stream", "subMap");
  private static final Set<String> RUNS_AT_ONCE = Set.of(
      "forEach",
      "forEachRemaining",
      "compute",
      "computeIfAbsent",
      "computeIfPresent",
      "merge",
      "removeIf",
      "replaceAll",
      "sort",
      "setAll",
      "requireNonNullElseGet",
      "updateAndGet",
      "getAndUpdate");
  private static final Set<String> HARMLESS =
      Set.of("nanoTime", "currentTimeMillis", "valueOf", "ofMillis", "ofSeconds", "addSuppressed");

  private Jdk() {}

  /** Returns whether a call takes a {@code Lock}. */
  public static boolean takesLock(Member call) {
    return TAKES.contains(call.name()) && LOCK_TYPES.contains(call.owner());
  }

  /** Returns whether a call is {@code Lock.tryLock}. */
  static boolean isAttempt(Member call) {
    return call.name().equals("tryLock") && LOCK_TYPES.contains(call.owner());
  }

  /** Returns whether a call returns the read or the write side of a lock. */
  public static boolean isLockSide(Member call) {
    return call.owner().startsWith(LOCKS)
        && (call.name().equals("readLock") || call.name().equals("writeLock"));
  }

  /** Returns whether a step takes a monitor or a {@code Lock}. */
  public static boolean acquires(Step step) {
    return step.opcode() == Opcodes.MONITORENTER || (step.isCall() && takesLock(step.member()));
  }

  /** Returns whether a step releases a monitor or a {@code Lock}. */
  public static boolean releases(Step step) {
    return step.opcode() == Opcodes.MONITOREXIT
        || (step.isCall()
            && step.member().name().equals("unlock")
            && LOCK_TYPES.contains(step.member().owner()));
  }

  /** Returns whether a step releases what {@code take} took. */
  public static boolean releases(Step step, Step take) {
    return releases(step)
        && step.isCall() == take.isCall()
        && sameExpression(step.operands().get(0), take.operands().get(0));
  }

  /** Returns whether two values are written alike, though they may come from separate calls. */
  public static boolean sameExpression(Value a, Value b) {
    if (a instanceof Value.Made first && b instanceof Value.Made second) {
      boolean same = first.how() == Value.How.CALL && first.member().equals(second.member());
      for (int i = 0; same && i < first.arguments().size(); i++) {
        same = sameExpression(first.arguments().get(i), second.arguments().get(i));
      }
      return same || a.equals(b);
    }
    if (a instanceof Value.Field first && b instanceof Value.Field second) {
      return first.field().equals(second.field())
          && (first.base() == null
              || second.base() == null
              || sameExpression(first.base(), second.base()));
    }
    return a.equals(b);
  }

  static boolean returnsItsArgument(Member call) {
    return call.is("java/util/Objects", "requireNonNull")
        || call.is("com/google/common/base/Preconditions", "checkNotNull");
  }

  /** Returns whether a call takes the value out of an {@code Optional}. */
  public static boolean unwraps(Member call) {
    return call.owner().equals(OPTIONAL) && UNWRAPS.contains(call.name());
  }

  /**
   * Returns whether a call returns an {@code Optional}, a collection or a future of its operands.
   */
  public static boolean wraps(Member call) {
    return (WRAPPERS.contains(call.owner())
            && call.name().startsWith("of")
            && !call.descriptor().startsWith("(["))
        || (call.owner().equals("java/util/concurrent/CompletableFuture")
            && call.name().startsWith("completed"));
  }

  /** Returns whether a call asks whether an {@code Optional} has a value. */
  static boolean asksPresence(Member call) {
    return call.is(OPTIONAL, "isPresent") || call.is(OPTIONAL, "isEmpty");
  }

  /** Returns whether a call returns a map's element, which its last operand makes if need be. */
  public static boolean addsIfAbsent(Member call) {
    return call.name().equals("computeIfAbsent") && call.owner().startsWith("java/util/");
  }

  /** Returns whether a call puts its last operand in its first. */
  public static boolean addsElement(Member call) {
    return ADDS.contains(call.name())
        && (call.owner().startsWith("java/util/") || call.owner().equals("java/lang/ThreadLocal"));
  }

  /** Returns whether a call returns an element of the collection that it is called on. */
  public static boolean getsElement(Member call) {
    return GETS.contains(call.name())
        && call.owner().startsWith("java/util/")
        && !call.owner().startsWith("java/util/function/")
        && !call.owner().endsWith("Future");
  }

  /** Returns whether a call returns a live view of the collection that is its first operand. */
  public static boolean isView(Member call) {
    return (VIEWS.contains(call.name()) && call.owner().startsWith("java/util/"))
        || (call.owner().equals("java/util/Collections") && call.name().startsWith("unmodifiable"));
  }

  /** Returns whether a call runs the functions given to it before it returns. */
  public static boolean runsAtOnce(Member call) {
    String owner = call.owner();
    return owner.startsWith("java/")
        && (RUNS_AT_ONCE.contains(call.name())
            || owner.startsWith(OPTIONAL)
            || (owner.startsWith("java/util/stream/") && !call.name().equals("onClose")));
  }

  /** Returns whether a call closes its first operand. */
  public static boolean closes(Member call) {
    return (call.name().equals("close") && call.descriptor().equals("()V"))
        || (call.name().equals("closeFinally") && call.owner().startsWith("kotlin/"));
  }

  /** Returns whether a call neither throws nor keeps its operands, in code that works at all. */
  public static boolean isHarmless(Member call) {
    String owner = call.owner();
    return Api.isLockOperation(call)
        || returnsItsArgument(call)
        || (owner.equals(OPTIONAL) && (unwraps(call) || asksPresence(call)))
        || owner.equals("kotlin/jvm/internal/Intrinsics")
        || (owner.startsWith("java/") && HARMLESS.contains(call.name()));
  }
}
