package dev.interlock.check.internal.effect;

import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.program.Model;
import java.util.Set;

/** Recognises a wait for a future or a thread, and one that is known to be over already. */
final class Waits {
  private static final Set<String> WAITS =
      Set.of("get", "join", "sync", "syncUninterruptibly", "await", "awaitUninterruptibly");
  private static final Set<String> ASKS =
      Set.of("isDone", "isSuccess", "isCompletedExceptionally", "state");
  private static final Set<String> COMPLETES = Set.of("complete", "completeExceptionally");
  private static final Set<String> COMPLETE = Set.of("completedFuture", "failedFuture");

  private final Model model;

  Waits(Model model) {
    this.model = model;
  }

  boolean isWait(Member call) {
    if (!WAITS.contains(call.name())) {
      return false;
    }
    String owner = call.owner();
    boolean plain = call.descriptor().startsWith("()") || call.descriptor().startsWith("(J");
    return plain
        && (model.program().isSubtype(owner, Jdk.FUTURE)
            || (owner.startsWith("io/netty/")
                && (owner.endsWith("Future") || owner.endsWith("Promise")))
            || (call.name().equals("join") && model.program().isSubtype(owner, Jdk.THREAD)));
  }

  /**
   * Returns whether a step waits for a future that its method has made, asked or awaited before.
   */
  boolean isKnownComplete(Step wait) {
    if (!isWait(wait.member()) || wait.operands().isEmpty()) {
      return false;
    }
    Value future = wait.operands().get(0);
    if (isComplete(model.paths().plain(future))) {
      return true;
    }
    Method method = wait.site().method();
    for (Step earlier : method.steps()) {
      if (earlier == wait) {
        break;
      }
      if (earlier.isCall()
          && !earlier.operands().isEmpty()
          && !earlier.leadsIfFalseTo(wait)
          && settles(earlier, future)) {
        return true;
      }
    }
    return false;
  }

  private boolean isComplete(Value future) {
    if (future instanceof Made made && made.member().name().equals("toCompletableFuture")) {
      return isComplete(model.paths().plain(made.arguments().get(0)));
    }
    return (future instanceof Made || future instanceof Value.Field)
        && model.origins().of(future).stream()
            .allMatch(origin ->
                origin instanceof Made made && COMPLETE.contains(made.member().name()));
  }

  private boolean settles(Step earlier, Value future) {
    String name = earlier.member().name();
    Value receiver = earlier.operands().get(0);
    boolean awaited =
        isWait(earlier.member()) && earlier.always() && earlier.held().isEmpty();
    if (awaited && receiver instanceof Made all && all.member().name().equals("allOf")) {
      return true;
    }
    return (awaited || ASKS.contains(name) || (COMPLETES.contains(name) && earlier.always()))
        && Jdk.sameExpression(receiver, future);
  }
}
