package dev.interlock.explore.internal.run;

import dev.interlock.internal.Daemons;
import dev.interlock.internal.Registration;
import dev.interlock.internal.lock.LockInspector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * Overview. One thread has the turn, and only it touches a run's state; handing the turn over is a volatile write, so
 * that state needs no locks. Whoever has the turn also makes the next choice, so a step costs a real thread switch
 * only if it needs another stack. The driver runs the scenario's body and, while the body waits, executors' tasks. A
 * spare starts a task when the thread with the turn is in the middle of another. Each of the run's threads has a
 * carrier to itself. All are kept from one run to the next.
 */
/** The real threads of an exploration. */
final class Crew {
  final Carrier driver;
  final List<Carrier> all = new CopyOnWriteArrayList<>();
  private final Runnable job;
  private final List<Carrier> spares = new ArrayList<>();
  private final List<Carrier> dedicated = new ArrayList<>();
  private final Hooks hooks = new Hooks(this);
  private final Registration points = hooks.attachToPoints();
  private volatile Carrier holder;
  private volatile @Nullable Execution execution;
  private volatile boolean dismissed;
  private boolean hiring;

  /** Creates a crew whose driver runs {@code job} each time that it is given the turn. */
  Crew(Runnable job) {
    this.job = job;
    driver = create();
    holder = driver;
  }

  @Nullable
  Execution latest() {
    return execution;
  }

  Execution execution() {
    return Objects.requireNonNull(execution);
  }

  void begin(Execution next) {
    execution = next;
  }

  /** Returns the thread that has the turn. */
  Carrier holder() {
    return holder;
  }

  void handTo(Carrier next, @Nullable Task start) {
    holder.keepInterrupt();
    next.assigned = start;
    if (start != null) {
      next.busy = true;
    }
    holder = next;
    next.giveTurn();
  }

  /** Returns a thread that can start {@code task}: {@code me} if possible. */
  Carrier toStart(Task task, Carrier me, boolean driverMayHost) {
    int index = task.lane.threadIndex;
    if (index != Lane.NOT_A_THREAD) {
      while (dedicated.size() <= index) {
        dedicated.add(hire());
      }
      return dedicated.get(index);
    }
    if (me != driver && !me.busy && spares.contains(me)) {
      return me;
    }
    if (driverMayHost && !driver.busy) {
      return driver;
    }
    for (Carrier spare : spares) {
      if (!spare.busy) {
        return spare;
      }
    }
    Carrier spare = hire();
    spares.add(spare);
    return spare;
  }

  /** Returns whether the thread that is now being created is one of the crew. */
  boolean isHiring() {
    return hiring;
  }

  /** Makes every thread that is in the middle of a task look at its run, which has ended. */
  void wakeAll() {
    for (Carrier carrier : all) {
      if (carrier.busy || carrier == driver) {
        LockSupport.unpark(carrier);
      }
    }
  }

  /** On the driver, waits until the others have unwound their stacks. */
  void regroup() {
    for (Carrier carrier : all) {
      while (carrier != driver && carrier.busy && !dismissed) {
        driver.clearInterrupt();
        LockSupport.park(this);
      }
    }
    if (holder != driver) {
      holder = driver;
    }
  }

  boolean isDismissed() {
    return dismissed;
  }

  /** Lets every thread end, as soon as it can. */
  void dismiss() {
    dismissed = true;
    points.close();
    Execution last = execution;
    if (last != null) {
      last.end();
    }
    all.forEach(LockSupport::unpark);
  }

  private Carrier hire() {
    hiring = true;
    try {
      Carrier helper = create();
      helper.start();
      return helper;
    } finally {
      hiring = false;
    }
  }

  private Carrier create() {
    Carrier carrier = new Carrier(this, Daemons.PREFIX + "explore");
    // Reactor and Kotlin hand this handler what they cannot deliver.
    carrier.setUncaughtExceptionHandler((thread, thrown) -> execution().lost(thrown));
    all.add(carrier);
    return carrier;
  }

  /** The whole life of one of its threads. */
  void live(Carrier me) {
    NewThreads.watchCurrentThread();
    try (Registration attached = hooks.attachToLocks()) {
      while (me.awaitTurn(null)) {
        if (me == driver) {
          job.run();
        } else {
          execution().help(me);
        }
      }
    } finally {
      LockInspector.forgetHolds();
    }
  }
}
