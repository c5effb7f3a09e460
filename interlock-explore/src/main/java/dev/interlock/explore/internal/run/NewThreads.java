package dev.interlock.explore.internal.run;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Notices when a scenario creates a thread: the constructor asks each inheritable thread-local for
 * the child's value, on the creating thread.
 */
final class NewThreads extends InheritableThreadLocal<@Nullable Object> {
  private static final NewThreads TRIPWIRE = new NewThreads();

  private NewThreads() {}

  static void watchCurrentThread() {
    TRIPWIRE.set(true);
  }

  @Override
  protected @Nullable Object childValue(@Nullable Object parentValue) {
    Carrier creator = Carrier.current();
    if (creator != null && !creator.crew.isHiring()) {
      report(creator.crew.execution(), new Throwable().getStackTrace());
    }
    return null;
  }

  private static void report(Execution execution, StackTraceElement[] stack) {
    // A thread made by a class initialiser is a library's housekeeping, and none of the scenario's
    // work.
    if (execution.runner.rules.outsideThreads()
        || Arrays.stream(stack).anyMatch(frame -> frame.getMethodName().equals("<clinit>"))) {
      return;
    }
    boolean common = Arrays.stream(stack).anyMatch(NewThreads::isCommonPool);
    execution.runner.escaped(Escapes.failure(
        UserCode.callIn(stack) + (common ? " uses the common pool" : " creates a thread")));
  }

  /**
   * On a small machine, older JDKs give each task meant for the common pool a thread of its own.
   */
  private static boolean isCommonPool(StackTraceElement frame) {
    return frame.getClassName().endsWith("CompletableFuture$ThreadPerTaskExecutor")
        || frame.getClassName().contains("CommonPoolForkJoinWorkerThreadFactory")
        || frame.getMethodName().equals("newCommonWithACC")
        || frame.getClassName().endsWith("InnocuousForkJoinWorkerThread");
  }
}
