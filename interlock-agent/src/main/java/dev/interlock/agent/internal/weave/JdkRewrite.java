package dev.interlock.agent.internal.weave;

import static dev.interlock.agent.internal.track.Access.READ;
import static dev.interlock.agent.internal.track.Access.STAMP;
import static dev.interlock.agent.internal.track.Access.TRIED;
import static dev.interlock.agent.internal.weave.JdkPatch.At.CALL;
import static dev.interlock.agent.internal.weave.JdkPatch.At.ENTRY;
import static dev.interlock.agent.internal.weave.JdkPatch.At.REFUSAL;
import static dev.interlock.agent.internal.weave.JdkPatch.At.RETURN;
import static dev.interlock.agent.internal.weave.JdkPatch.At.SUCCESS;
import static dev.interlock.agent.internal.weave.JdkPatch.Of.FIRST_ARGUMENT;
import static dev.interlock.agent.internal.weave.JdkPatch.Of.LONG_ON_TOP;
import static dev.interlock.agent.internal.weave.JdkPatch.Of.NOTHING;
import static dev.interlock.agent.internal.weave.JdkPatch.Of.RESULT;
import static dev.interlock.agent.internal.weave.JdkPatch.Of.SYNCHRONIZER;
import static dev.interlock.agent.internal.weave.JdkPatch.Of.THIS;
import static dev.interlock.agent.internal.weave.JdkPatch.Of.TOP_OF_STACK;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.MethodNode;

/**
 * The hooks inside the JDK's locks, threads and hand-offs. There they see every use, through
 * reflection and method references too. The table names the methods of JDK 17 to 25 together; one
 * that a JDK lacks matches nothing.
 */
public final class JdkRewrite implements Rewrite {
  private static final String JUC = "java/util/concurrent/";

  private final Map<String, List<JdkPatch>> patches = new HashMap<>();
  private List<JdkPatch> current = new ArrayList<>();

  private JdkRewrite() {}

  /** Returns the hooks that track locks and order. */
  static Rewrite tracking() {
    JdkRewrite rewrite = new JdkRewrite();
    rewrite.locksAndOrder();
    return rewrite;
  }

  /** Returns the hooks that time the waits for locks. */
  public static Rewrite timing() {
    JdkRewrite rewrite = new JdkRewrite();
    rewrite.contention();
    return rewrite;
  }

  private void contention() {
    for (String name : List.of("AbstractQueuedSynchronizer", "AbstractQueuedLongSynchronizer")) {
      in(JUC + "locks/" + name);
      add("acquire acquireInterruptibly tryAcquireNanos", CALL, THIS)
          .calling("acquire")
          .reports(Event.CONTENDED);
      add("acquireShared acquireSharedInterruptibly tryAcquireSharedNanos", CALL, THIS)
          .calling("acquire")
          .reports(Event.CONTENDED_SHARED);
      add("acquire", RETURN, THIS).reports(Event.WAITED).onlyWith("(L");
    }
    in(JUC + "locks/StampedLock");
    add("acquireWrite", ENTRY, THIS).reports(Event.CONTENDED);
    add("acquireRead", ENTRY, THIS).reports(Event.CONTENDED_SHARED);
    add("acquireWrite acquireRead", RETURN, THIS).reports(Event.WAITED);
  }

  private void locksAndOrder() {
    lock("ReentrantLock", Access.LOCK);
    lock("ReentrantReadWriteLock$WriteLock", Access.WRITE);
    lock("ReentrantReadWriteLock$ReadLock", Access.WRITE + READ);
    stamps();
    threads();
    synchronizers();
    queues();
    executors();
    forkJoin();
  }

  private void lock(String name, int sort) {
    in(JUC + "locks/" + name);
    add("lock lockInterruptibly", SUCCESS, SYNCHRONIZER).callsHook("locked", sort);
    add("tryLock", SUCCESS, SYNCHRONIZER).callsHook("locked", sort + TRIED);
    add("unlock", SUCCESS, SYNCHRONIZER).callsHook("unlocked", sort);
  }

  private void stamps() {
    in(JUC + "locks/StampedLock");
    add("tryConvertToWriteLock tryConvertToReadLock tryConvertToOptimisticRead", SUCCESS, THIS)
        .reports(Event.STAMP_CONVERTED);
    add("writeLock writeLockInterruptibly", SUCCESS, THIS).callsHook("locked", STAMP);
    add("readLock readLockInterruptibly", SUCCESS, THIS).callsHook("locked", STAMP + READ);
    add("tryWriteLock tryConvertToWriteLock", SUCCESS, THIS).callsHook("locked", STAMP + TRIED);
    add("tryReadLock tryConvertToReadLock", SUCCESS, THIS)
        .callsHook("locked", STAMP + READ + TRIED);
    add("unlockWrite tryUnlockWrite unstampedUnlockWrite", SUCCESS, THIS)
        .callsHook("unlocked", STAMP);
    add("unlockRead tryUnlockRead unstampedUnlockRead", SUCCESS, THIS)
        .callsHook("unlocked", STAMP + READ);
  }

  private void threads() {
    in("java/lang/Thread");
    add("start", ENTRY, THIS).reports(Event.THREAD_START);
    add("exit", ENTRY, THIS).reports(Event.THREAD_END);

    add("join getState", RETURN, THIS).reports(Event.OBSERVE);
    add("isAlive", REFUSAL, THIS).reports(Event.OBSERVE);
    in("java/lang/VirtualThread");
    add("start", ENTRY, THIS).reports(Event.THREAD_START).onlyWith("(L");
    add("run", CALL, THIS).calling("popAll").reports(Event.THREAD_END);
    in("java/lang/Runtime");
    add("halt", ENTRY, THIS).reports(Event.HALT);
    in("java/lang/Shutdown");
    add("shutdown", ENTRY, NOTHING).reports(Event.ALL_ENDED);
    in("java/util/Timer");
    add("sched", ENTRY, FIRST_ARGUMENT).reports(Event.HAND_OVER);
  }

  private void synchronizers() {
    in(JUC + "CountDownLatch");
    add("countDown", ENTRY, THIS).reports(Event.PUBLISH);
    add("await", SUCCESS, THIS).reports(Event.OBSERVE);
    add("getCount", REFUSAL, THIS).reports(Event.OBSERVE);
    in(JUC + "CyclicBarrier");
    add("dowait", CALL, THIS).calling("run").reports(Event.OBSERVE);
    add("nextGeneration", ENTRY, THIS).reports(Event.PUBLISH);
    meeting("dowait");
    in(JUC + "Exchanger");
    meeting("exchange");
    in(JUC + "Phaser");
    meeting("arriveAndAwaitAdvance");
    add("doArrive", ENTRY, THIS).reports(Event.PUBLISH);
    add("awaitAdvance awaitAdvanceInterruptibly", RETURN, THIS).reports(Event.OBSERVE);
    in(JUC + "Semaphore");
    add("acquire acquireUninterruptibly tryAcquire drainPermits", SUCCESS, SYNCHRONIZER)
        .reports(Event.PERMIT_TAKEN);
    add("release", ENTRY, SYNCHRONIZER).reports(Event.PERMIT_RETURNED).onlyWith("()");
    add("release", ENTRY, SYNCHRONIZER).reports(Event.PERMITS_RETURNED).onlyWith("(I)");
  }

  private void meeting(String methods) {
    add(methods, ENTRY, THIS).reports(Event.PUBLISH);
    add(methods, RETURN, THIS).reports(Event.OBSERVE);
  }

  /** Each element carries the order, so that two consumers of one queue stay concurrent. */
  private void queues() {
    for (String queue : List.of(
        "ArrayBlockingQueue",
        "LinkedBlockingQueue",
        "PriorityBlockingQueue",
        "SynchronousQueue",
        "LinkedTransferQueue",
        "ConcurrentLinkedQueue",
        "DelayQueue")) {
      queue(queue, "put offer add transfer tryTransfer", "take poll peek");
    }
    for (String deque : List.of("LinkedBlockingDeque", "ConcurrentLinkedDeque")) {
      queue(
          deque,
          "putFirst putLast offerFirst offerLast addFirst addLast add offer push",
          "takeFirst takeLast pollFirst pollLast peekFirst peekLast");
    }
  }

  private void queue(String name, String inserts, String removals) {
    in(JUC + name);
    add(inserts, ENTRY, FIRST_ARGUMENT).reports(Event.ENQUEUED);
    add(removals, RETURN, RESULT).reports(Event.DEQUEUED);
    add("drainTo", CALL, TOP_OF_STACK).calling("add").reports(Event.DEQUEUED);
  }

  private void executors() {
    in(JUC + "ThreadPoolExecutor");
    add("execute", ENTRY, FIRST_ARGUMENT).reports(Event.HAND_OVER);
    add("runWorker", CALL, TOP_OF_STACK).calling("beforeExecute").reports(Event.TASK_RUN);
    // A worker that replaces another comes after it, and so does whoever awaits the pool's end.
    add("processWorkerExit", ENTRY, THIS).reports(Event.WORKER_END);
    add("getTask", CALL, THIS).calling("compareAndDecrementWorkerCount").reports(Event.WORKER_END);
    add("getTask", CALL, THIS).calling("decrementWorkerCount").reports(Event.WORKER_END);
    add("getTask", ENTRY, THIS).reports(Event.WORKER_IDLE);
    add("awaitTermination", CALL, LONG_ON_TOP).calling("awaitNanos").reports(Event.AWAITING_POOL);
    add("runWorker", ENTRY, THIS).reports(Event.WORKER_START);
    add("awaitTermination isTerminated", SUCCESS, THIS).reports(Event.OBSERVE);
    in(JUC + "ScheduledThreadPoolExecutor");
    add("delayedExecute reExecutePeriodic", ENTRY, FIRST_ARGUMENT).reports(Event.HAND_OVER);
    in(JUC + "ThreadPerTaskExecutor");
    add("taskComplete", ENTRY, THIS).reports(Event.PUBLISH);
    add("awaitTermination isTerminated close", SUCCESS, THIS).reports(Event.OBSERVE);
    in(JUC + "StructuredTaskScopeImpl");
    add("onComplete", ENTRY, THIS).reports(Event.PUBLISH);
    add("join close", RETURN, THIS).reports(Event.OBSERVE);
    in(JUC + "FutureTask");
    add("set setException", ENTRY, THIS).reports(Event.HAND_OVER);
    add("report resultNow exceptionNow", ENTRY, THIS).reports(Event.OBSERVE);
    add("isDone", SUCCESS, THIS).reports(Event.OBSERVE);
  }

  private void forkJoin() {
    in(JUC + "ForkJoinPool$WorkQueue");
    add("push lockedPush", ENTRY, FIRST_ARGUMENT).reports(Event.FORK);
    in(JUC + "ForkJoinPool");
    add("scheduleDelayedTask", ENTRY, FIRST_ARGUMENT).reports(Event.FORK);
    add("invoke invokeAll invokeAny awaitQuiescence awaitTermination close", RETURN, THIS)
        .reports(Event.JOINED);
    in(JUC + "ForkJoinTask");
    add("doExec", ENTRY, THIS).reports(Event.FORKED_BEGIN);
    add("doExec", RETURN, THIS).reports(Event.FORKED_END);
    add("setDone trySetThrown", ENTRY, THIS).reports(Event.FORKED_DONE);
    add("awaitDone", ENTRY, THIS).reports(Event.JOINING);
    add("awaitDone join get invoke quietlyJoin quietlyInvoke", RETURN, THIS).reports(Event.JOINED);
    add("invokeAll", RETURN, NOTHING).reports(Event.JOINED);
    add("reportException reportExecutionException", ENTRY, THIS).reports(Event.JOINED);
    add("isDone", SUCCESS, THIS).reports(Event.JOINED);
    in(JUC + "CountedCompleter");
    add("tryComplete propagateCompletion firstComplete", ENTRY, THIS).reports(Event.FORKED_DONE);
  }

  private void in(String className) {
    current = new ArrayList<>();
    patches.put(className, current);
  }

  private JdkPatch add(String methods, JdkPatch.At at, JdkPatch.Of subject) {
    JdkPatch patch = new JdkPatch(methods, at, subject);
    current.add(patch);
    return patch;
  }

  @Override
  public boolean covers(Woven type) {
    return type.origin() == Woven.Origin.BASE && patches.containsKey(type.name());
  }

  @Override
  public boolean selectsMethod(Woven type, int access, String name, String descriptor) {
    for (JdkPatch patch : patches.getOrDefault(type.name(), List.of())) {
      if (patch.matches(access, name, descriptor)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void apply(Woven type, MethodNode method) {
    for (JdkPatch patch : patches.getOrDefault(type.name(), List.of())) {
      if (patch.matches(method.access, method.name, method.desc)) {
        patch.apply(type, method);
      }
    }
  }
}
