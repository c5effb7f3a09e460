package dev.interlock.explore.internal.run;

import dev.interlock.explore.Scenario;
import dev.interlock.finding.Location;
import dev.interlock.internal.Registration;
import dev.interlock.internal.Scheduler;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.LoopMark;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/*
 * Overview. The body is no actor: it is never pre-empted, and once it waits it resumes only when nothing else can run.
 * A run ends by setting `over`, after which every thread that is in the middle of a task unwinds with an Abort. They
 * do so side by side, which is safe because nothing changes the run's state once it is over.
 */
/** One run of a scenario: moves the turn between its body and its tasks. See {@link Crew}. */
final class Execution {
  final Runner runner;
  final Crew crew;
  final Trace trace;
  final Chooser chooser;
  final VirtualTime time = new VirtualTime();
  final Agenda agenda;
  final Obligations obligations = new Obligations(this);
  final Points points = new Points(this);

  /** The task that has the turn; null for the body. */
  @Nullable
  Task running;

  /** What the body is waiting for; null while it runs. */
  @Nullable
  Mark bodyStop;

  /** Whether the body could not resume, because a waiting task was on the same stack. */
  boolean bodyBuried;

  /** Changes whenever the run gets anywhere. The supervisor reads it, racily. */
  int progress;

  private BooleanSupplier bodyReady = () -> true;
  private long bodyDeadline;
  private boolean driverMayHost;
  private volatile boolean over;

  Execution(Runner runner, Crew crew, Chooser chooser, Shard shard, boolean detailed) {
    this.runner = runner;
    this.crew = crew;
    this.chooser = chooser;
    this.trace = new Trace(detailed);
    this.agenda = new Agenda(runner.rules, shard, chooser, trace, time);
  }

  /** Runs the scenario from start to end, on the driver. */
  void play(Scenario scenario) {
    chooser.begin(trace);
    try {
      try (Registration body = LoopMark.task("the test")) {
        scenario.run(new ControlledRun(this));
      }
      obligations.settle();
      if (!over) {
        chooser.end();
      }
      over = true;
    } catch (Throwable thrown) {
      fail("The test throws", thrown);
      end();
    }
    crew.regroup();
    crew.driver.busy = false;
    crew.driver.clearInterrupt();
    LockInspector.forgetHolds();
  }

  /** Runs tasks on a thread other than the driver, for as long as it is the one to do so. */
  void help(Carrier me) {
    try {
      serve(me, Objects.requireNonNull(me.assigned));
    } catch (Throwable thrown) {
      fail("The explorer itself throws", thrown);
      end();
      LockInspector.forgetHolds();
      me.busy = false;
      LockSupport.unpark(crew.driver);
    }
  }

  boolean isOver() {
    return over;
  }

  void end() {
    over = true;
    crew.wakeAll();
  }

  void fail(Failure failure) {
    if (!over) {
      trace.fail(failure);
    }
  }

  /** Fails the run with an exception that came out of the running task. */
  void lost(Throwable thrown) {
    Task task = running;
    fail(task == null ? "The test loses" : Text.quoted(task.lane.name) + " throws", thrown);
  }

  void submit(Lane lane, Runnable work, @Nullable Location origin) {
    lane.enqueue(work, origin).waitingSince = trace.steps().size();
  }

  /** Notes something that the running task did. */
  Mark mark(Mark.Kind kind, String name) {
    // What a task waits for may be worded with numbers that differ from run to run.
    Location site = trace.event("reaches", kind == Mark.Kind.WAIT ? "a wait" : name, 0);
    Mark mark = new Mark(kind, name, site);
    if (running != null) {
      trace.steps().get(trace.steps().size() - 1).add(mark);
    }
    return mark;
  }

  /** See {@link Scheduler#offerSwitch}. */
  void offerSwitch(String step) {
    abortIfOver();
    Task task = running;
    if (task != null) {
      stop(task, mark(Mark.Kind.STOP, step), null);
    }
  }

  /** See {@link Scheduler#await}. */
  boolean await(BooleanSupplier ready, Supplier<String> what, long nanos) {
    abortIfOver();
    if (ready.getAsBoolean()) {
      return true;
    }
    Task task = running;
    Mark mark = mark(Mark.Kind.WAIT, what.get());
    long deadline = time.deadline(nanos);
    if (task == null) {
      awaitInBody(ready, mark, deadline);
    } else if (deadline == Scheduler.FOREVER) {
      stop(task, mark, ready);
    } else {
      VirtualTime.Timer alarm = time.set(deadline, false, task.lane.name, mark.site(), () -> {});
      stop(task, mark, () -> ready.getAsBoolean() || time.now() >= deadline);
      time.cancel(alarm);
    }
    return ready.getAsBoolean();
  }

  /** Runs tasks until none can run and either {@code ready} holds or the deadline has come. */
  void awaitInBody(BooleanSupplier ready, Mark mark, long deadline) {
    Carrier driver = crew.driver;
    boolean interrupted = Thread.interrupted();
    runner.stages.beforeWaiting(this);
    bodyReady = ready;
    bodyStop = mark;
    bodyDeadline = deadline;
    driverMayHost = runner.driverMayHost && LockInspector.heldLocks().isEmpty();
    try {
      serve(driver, null);
    } catch (Abort ended) {
      throw ended;
    } catch (Throwable thrown) {
      fail("The explorer itself throws", thrown);
      throw abort();
    }
    bodyStop = null;
    runner.stages.beforeResuming(null);
    if (interrupted) {
      driver.interrupt();
    }
  }

  private void stop(Task task, Mark mark, @Nullable BooleanSupplier ready) {
    Carrier me = Objects.requireNonNull(task.carrier);
    task.ready = ready;
    task.stop = mark;
    task.waitingSince = trace.steps().size();
    task.lane.stopped.add(task);
    runner.stages.beforeWaiting(this);
    Task next = next();
    if (next != task) {
      handOver(carrierOf(next, me), next);
      awaitTurn(me);
    }
    running = task;
    runner.stages.beforeResuming(task);
  }

  /** Starts tasks on a thread that has none, until its part is over. */
  private void serve(Carrier me, @Nullable Task first) {
    Task task = first;
    while (true) {
      if (task != null) {
        perform(me, task);
      }
      task = next();
      me.busy = false;
      Carrier carrier = carrierOf(task, me);
      if (carrier != me) {
        handOver(carrier, task);
        if (me != crew.driver) {
          return;
        }
        awaitTurn(me);
        task = me.assigned;
      }
      if (task == null) {
        return;
      }
    }
  }

  private void perform(Carrier me, Task task) {
    abortIfOver();
    me.busy = true;
    task.carrier = me;
    running = task;
    String usualName = trace.wantsDetail() ? rename(me, task.lane.name) : null;
    try (Registration locksReleased = LoopMark.task(task.lane.name)) {
      runner.stages.run(task.work, this);
    } catch (Throwable thrown) {
      lost(thrown);
    }
    me.clearInterrupt();
    if (usualName != null) {
      me.setName(usualName);
    }
  }

  /** Returns the task of the next step, or null when it is the body's turn. */
  private @Nullable Task next() {
    abortIfOver();
    running = null;
    while (true) {
      progress++;
      if (trace.steps().size() >= runner.rules.maxSteps()) {
        fail(obligations.neverQuiet());
      }
      if (over || trace.failure() != null || runner.escape() != null) {
        throw abort();
      }
      Task task = agenda.pick(bodyDeadline);
      if (task != null) {
        return task;
      } else if (bodyReady.getAsBoolean()) {
        return null;
      } else if (time.hasTimerBy(bodyDeadline)) {
        time.fireNext();
      } else if (bodyDeadline != Scheduler.FOREVER) {
        time.moveTo(bodyDeadline);
        return null;
      } else {
        fail(obligations.waitsForever());
      }
    }
  }

  private Carrier carrierOf(@Nullable Task task, Carrier me) {
    if (task != null) {
      return task.carrier != null ? task.carrier : crew.toStart(task, me, driverMayHost);
    }
    if (crew.driver.busy) {
      bodyBuried = true;
      throw abort();
    }
    return crew.driver;
  }

  private void handOver(Carrier carrier, @Nullable Task task) {
    crew.handTo(carrier, task == null || task.carrier != null ? null : task);
  }

  private void awaitTurn(Carrier me) {
    if (!me.awaitTurn(this)) {
      throw new Abort();
    }
  }

  private void fail(String lead, Throwable thrown) {
    if (!over && trace.failure() == null) {
      trace.fail(Failure.thrown(lead, thrown));
    }
  }

  void abortIfOver() {
    if (over) {
      throw new Abort();
    }
  }

  private Abort abort() {
    end();
    return new Abort();
  }

  /** Makes findings name the executor and not its carrier. */
  private static String rename(Carrier carrier, String name) {
    String usual = carrier.getName();
    carrier.setName(name);
    return usual;
  }
}
