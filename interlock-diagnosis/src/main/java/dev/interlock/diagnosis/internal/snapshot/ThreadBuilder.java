package dev.interlock.diagnosis.internal.snapshot;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.Waits;
import dev.interlock.diagnosis.internal.snapshot.ThreadState.LoopTask;
import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Collects what is known of one thread. Where no source {@linkplain #waits states} its wait, the
 * wait is read from its state, its stack and the object that it is {@linkplain #stoppedAt stopped
 * at}.
 */
public final class ThreadBuilder {
  private final long id;
  private final String name;
  private final Map<String, Hold> holds = new LinkedHashMap<>();
  private Thread.State state = Thread.State.NEW;
  private List<Location> stack = List.of();
  private @Nullable Thread thread;
  private @Nullable Wait stated;
  private Waits.@Nullable Blocker blocker;
  private @Nullable LoopTask loopTask;
  private boolean idle;
  private long progress;

  ThreadBuilder(long id, String name) {
    this.id = id;
    this.name = name;
  }

  /** States what the thread waits for. */
  public ThreadBuilder waits(Wait wait) {
    stated = wait;
    return this;
  }

  /** States that the thread waits for another to initialise a class. */
  public ThreadBuilder waitsForClass(String className) {
    return waits(new Wait(ClassInitialisers.resource(className), false));
  }

  /** Names the monitor or park blocker that the JVM reports for the thread. */
  public ThreadBuilder stoppedAt(String className, String key) {
    blocker = new Waits.Blocker(className, key);
    return this;
  }

  /** Adds a hold. Of two with one key, the first stays unless only the second has a site. */
  public ThreadBuilder holds(Hold hold) {
    String key = hold.resource().key() + (hold.mode() == Mode.SHARED ? " shared" : "");
    holds.merge(key, hold, (old, next) -> old.site() == null && next.site() != null ? next : old);
    return this;
  }

  /** Sets the state; {@code TERMINATED} for a holder that has ended. */
  public ThreadBuilder state(Thread.State value) {
    state = value;
    return this;
  }

  /** Sets the frames, innermost first. */
  public ThreadBuilder stack(List<Location> frames) {
    stack = Stacks.withoutGlue(frames);
    return this;
  }

  /** States that the thread is a worker between two tasks, where its stack may not show it. */
  public ThreadBuilder idle() {
    idle = true;
    return this;
  }

  /** Mixes in a number that changes when the thread moves, such as the start of its wait. */
  public ThreadBuilder progress(long token) {
    progress = progress * 1_000_003 + token;
    return this;
  }

  /**
   * States that the thread is an event loop in the middle of a task. Say nothing of an idle loop.
   *
   * @param turn stays the same for as long as the loop does not get on
   */
  public ThreadBuilder loopTask(String loop, long turn) {
    return loopTask(new LoopTask(loop, turn, false));
  }

  /** States the same in full. */
  public ThreadBuilder loopTask(LoopTask task) {
    loopTask = task;
    return this;
  }

  /** Returns the thread's id. */
  public long id() {
    return id;
  }

  /** Returns the thread's name. */
  public String name() {
    return name;
  }

  /** Returns the state set so far; {@code NEW} if none was. */
  public Thread.State state() {
    return state;
  }

  /** Returns the frames set so far. */
  public List<Location> stack() {
    return stack;
  }

  /** Returns the thread itself, if a source passed it. */
  public @Nullable Thread thread() {
    return thread;
  }

  /** Returns the wait that a source stated, if any did. */
  public @Nullable Wait statedWait() {
    return stated;
  }

  ThreadBuilder backedBy(Thread value) {
    thread = value;
    return this;
  }

  void correctSites(SnapshotBuilder.TakenAt better) {
    holds.replaceAll((key, hold) -> {
      Location site = better.site(id, hold.resource());
      return site == null ? hold : new Hold(hold.resource(), hold.mode(), site);
    });
  }

  Resource wanted() {
    return Objects.requireNonNull(stated).resource();
  }

  /** Returns what is known so far. */
  public ThreadState build() {
    Wait wait = stated != null ? stated : Waits.read(id, state, blocker, stack);
    List<Hold> held = new ArrayList<>(holds.values());
    if (blocker != null && Waits.isReentrant(blocker, wait)) {
      // Dumps still list a monitor that wait() has released, or that is only being entered.
      String key = blocker.key();
      held.removeIf(
          hold -> hold.mode() == Mode.EXCLUSIVE && hold.resource().key().equals(key));
    }
    // A worker that is awake may hold the lock of its own queue.
    boolean asleep = state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    boolean between = idle || (asleep && Stacks.isIdleWorker(stack));
    return new ThreadState(id, name, state, stack, wait, held, between, progress, loopTask);
  }
}
