package dev.interlock.agent.internal.track;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All that the hooks keep for one thread. Only that thread writes here, but for one field. */
public final class TrackedThread extends BusyPaths {
  private static final int MAX_NESTED_TASKS = 16;
  private static final Object[] NO_TASKS = {};

  /** Tells threads apart after they have gone. */
  final long serial;

  /** The id that the JVM gives the thread. */
  public final long id;

  /** Equals {@link #id} while hooks may take the {@link FastPath}. Any thread may clear it. */
  long fastId = Threads.NOT_FAST;

  /** Set while the agent's own code runs on the thread, so that its locks are not tracked. */
  boolean muted;

  /** Whether the thread has passed the hook at its end. */
  boolean ended;

  /** Where the next lock that is not a monitor is being taken. */
  int nextSite;

  /** What has happened before this point of the thread; see {@link HappensBefore}. */
  long[] clock = Clocks.NOTHING;

  /** The entry of {@link #epoch} in clocks. */
  int clockSlot;

  /** Stamps what was recorded since the thread last published its clock; zero if nothing was. */
  long epoch;

  /**
   * The latest epoch when the thread first handed something off under locks that it still holds.
   */
  long handedOffAt;

  // What Workers keeps.
  boolean madeNewRequest;
  long @Nullable [] clockBeforeTask;
  long[] clockOfTasks = Clocks.NOTHING;

  // What Contention keeps.
  long waitingSince;
  boolean waitingToRead;

  /** How many more hand-offs the thread makes before it counts one as {@link Traffic}. */
  int untilCounted = Traffic.COUNTED_EVERY;

  /** The clock that the thread last shared, and with what, so that it need not do so again. */
  long[] sharedClock = Clocks.NOTHING;

  @Nullable
  Traffic sharedWith;

  /** The clock of all {@link Signals} at a time when the thread's own covered it. */
  long[] seenSignals = Clocks.NOTHING;

  /** How many more releases look for a lock that the thread's starter held. */
  int inheritedChecks;

  /** How many more new dependencies the thread may record at sites that have no allowance left. */
  int ownWalks = 16;

  /** The dependencies that the thread met last, by their sites. */
  @Nullable
  Dependency @Nullable [] recent;

  /** The {@code ThreadPoolExecutor} that the thread works for, if any. */
  public @Nullable Object pool;

  /** Whether the thread's latest wait for the end of a pool had no time-out to speak of. */
  public boolean awaitsPoolForGood;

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
    this.id = JdkFields.threadId(thread);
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

  boolean isInTask() {
    return taskSlots > 0;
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
