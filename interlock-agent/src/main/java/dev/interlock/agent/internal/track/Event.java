package dev.interlock.agent.internal.track;

/** What woven code reports besides locking. Each has a subject, and some have a detail. */
public enum Event {
  /** What the thread has done so far comes before whoever observes the subject. */
  PUBLISH,
  /** As {@link #PUBLISH}, for a subject that one thread hands over. */
  HAND_OVER,
  /** The thread has got past the subject: a latch, a result, an element of a queue. */
  OBSERVE,
  /** The result of the subject was read; the detail is null if there is none yet. */
  RESULT_READ,
  /** The subject is about to be put into the detail, a queue. */
  ENQUEUED,
  /** The subject was taken from the detail, a queue, or seen in it. */
  DEQUEUED,
  /** The subject is a thread that is about to start. */
  THREAD_START,

  /** The current thread is about to end. */
  THREAD_END,
  /** The JVM shuts down because the last thread that is no daemon has ended. */
  ALL_ENDED,
  /** The thread notifies or signals the subject, a monitor or a condition. */
  SIGNAL,
  /** The thread is about to wait on the subject, a monitor or a condition. */
  WAITING,
  /** The thread is past a wait, or a guarded block that did not need to wait. */
  SIGNALLED,
  /** The thread leaves a monitor in a method that may wait on it. */
  GUARDED_EXIT,
  /** The thread becomes a worker of the subject, a pool. */
  WORKER_START,
  /** Such a worker looks for its next task. */
  WORKER_IDLE,
  /** The thread stops being a worker of the subject. */
  WORKER_END,
  /** The thread is about to wait for the end of a pool, for the subject's number of nanoseconds. */
  AWAITING_POOL,
  /** The subject, a synchronizer, was not free to be taken exclusively. */
  CONTENDED,
  /** The subject, a synchronizer, was not free to be shared. */
  CONTENDED_SHARED,
  /** The thread has stopped waiting for the subject, a synchronizer. */
  WAITED,
  /** The subject is a task that is about to run. */
  TASK_RUN,
  /** The thread becomes an event loop. */
  LOOP_START,
  /** An event loop turns to its next piece of work. */
  LOOP_TURN,
  /** An event loop has finished a batch of work. */
  LOOP_REST,
  /** The subject is a fork-join task that is being submitted. */
  FORK,
  /** The subject is a fork-join task that begins. */
  FORKED_BEGIN,
  /** The subject is a fork-join task whose thread is done with it. */
  FORKED_END,
  /** A fork-join task, or a part of one, is complete. */
  FORKED_DONE,
  /** The thread is about to wait for the subject, a fork-join task. */
  JOINING,
  /** The thread has seen a fork-join task complete. */
  JOINED,
  /** The subject is a task that begins to compute the detail, a {@code CompletableFuture}. */
  COMPUTING,
  /** The subject is such a task, and has ended. */
  COMPUTED,
  /** A permit of the detail was taken; the subject is its synchronizer. */
  PERMIT_TAKEN,
  /** One permit is about to be returned. */
  PERMIT_RETURNED,
  /** Any number of permits are about to be returned. */
  PERMITS_RETURNED,
  /** A stamp of the subject was given up for another or released, if the thread held one. */
  STAMP_CONVERTED,
  /** The thread asks the subject for a JDBC connection. */
  BORROWING,
  /** The latest such call has returned the detail, or has thrown if that is null. */
  BORROWED,
  /** The subject, a JDBC connection, is asked for a statement. */
  CONNECTION_USED,
  /** The JVM is about to halt without its shutdown hooks. */
  HALT,
  /** The subject, a JDBC connection, is being closed. */
  CONNECTION_CLOSED,
  /** The thread is about to take a lock at a site of a predicted cycle; see the confirmer. */
  APPROACH;

  /** Returns what woven code passes for this event. */
  @SuppressWarnings("EnumOrdinal") // Read back by the same build, in the same JVM.
  public int number() {
    return ordinal();
  }
}
