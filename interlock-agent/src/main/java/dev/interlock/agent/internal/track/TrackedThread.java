package dev.interlock.agent.internal.track;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All that the hooks keep for one thread. Only that thread writes here. */
public final class TrackedThread extends HeldLocks {
  private static final int MAX_NESTED_TASKS = 16;
  private static final Object[] NO_TASKS = {};

  /** Tells threads apart after they have gone. */
  final long serial;

  /** Set while the agent's own code runs on the thread, so that its locks are not tracked. */
  boolean muted;

  /** Where the next lock that is not a monitor is being taken. */
  int nextSite;

  /** What has happened before this point of the thread; see {@link HappensBefore}. */
  long[] clock = HappensBefore.NOTHING;

  int clockSlot = -1;

  /** Stamps what was recorded since the thread last published its clock; zero if nothing was. */
  long epoch;

  /** How many more releases look for a lock that the thread's starter held. */
  int inheritedChecks;

  /** The dependencies that the thread met last, by their sites. */
  @Nullable
  Dependency @Nullable [] recent;

  /** The {@code ThreadPoolExecutor} that the thread works for, if any. */
  public @Nullable Object pool;

  /** Whether the thread is an event loop. */
  public boolean eventLoop;

  /** Whether an event loop is running tasks or handling events, as opposed to waiting for them. */
  public boolean working;

  /** How many tasks and network events the thread has begun. */
  public long turns;

  /** The fork-join task that the thread is waiting for, if any. */
  public @Nullable Object awaitedTask;

  /** The innermost call of {@code getConnection} that the thread is in. */
  public @Nullable Borrowing borrowing;

  /** Pairs of a running task and the future that it will complete, outermost first. */
  private @Nullable Object[] tasks = NO_TASKS;

  private int taskSlots;
  private final WeakReference<Thread> thread;

  TrackedThread(Thread thread, long serial) {
    this.thread = new WeakReference<>(thread);
    this.serial = serial;
  }

  /** Returns the thread, unless it has been collected. */
  public @Nullable Thread thread() {
    return thread.get();
  }

  /** Returns whether tracking is off. */
  public boolean isMuted() {
    return muted;
  }

  /** Turns tracking off or on, and returns the previous setting. */
  public boolean mute(boolean value) {
    boolean before = muted;
    muted = value;
    return before;
  }

  void beginTask(Object task, @Nullable Object future) {
    if (taskSlots == tasks.length) {
      if (taskSlots == 2 * MAX_NESTED_TASKS) {
        return;
      }
      tasks = Arrays.copyOf(tasks, Math.max(2, taskSlots * 2));
    }
    tasks[taskSlots] = task;
    tasks[taskSlots + 1] = future;
    taskSlots += 2;
  }

  /** Ends a task, and any inside it that an error has skipped the end of. */
  void endTask(Object task) {
    for (int i = taskSlots - 2; i >= 0; i -= 2) {
      if (tasks[i] == task) {
        while (taskSlots > i) {
          tasks[--taskSlots] = null;
        }
        return;
      }
    }
  }

  /** Returns the futures that the thread is computing; some may be null. Any thread may ask. */
  public @Nullable Object[] runningFutures() {
    @Nullable Object[] seen = tasks;
    int count = Math.min(taskSlots, seen.length) / 2;
    @Nullable Object[] futures = count == 0 ? NO_TASKS : new Object[count];
    for (int i = 0; i < count; i++) {
      futures[i] = seen[2 * i + 1];
    }
    return futures;
  }
}
