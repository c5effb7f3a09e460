package dev.interlock.loop;

import dev.interlock.internal.Registration;
import dev.interlock.internal.Text;
import dev.interlock.internal.lock.LoopMark;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An executor whose threads must never block. On them, it is a finding to take a lock that is not
 * {@linkplain dev.interlock.lock.LockOption#BRIEF brief} or to end a task with a lock held, and an
 * error to use the blocking form of a yield point.
 *
 * <pre>{@code
 * EventLoopGroup group = new MultiThreadIoEventLoopGroup(NioIoHandler.newFactory());
 * EventLoop.mark("io", group);
 * }</pre>
 */
public final class EventLoop implements Executor, AutoCloseable {
  private final String name;
  private final Executor executor;

  /** Apart from this object, so that the marks keep no executor alive. */
  private final AtomicBoolean inForce = new AtomicBoolean(true);

  private EventLoop(String name, Executor executor) {
    this.name = Objects.requireNonNull(name, "name");
    this.executor = Objects.requireNonNull(executor, "executor");
  }

  /**
   * Marks the thread of a single-threaded executor, or each thread of a group that iterates over
   * such executors, as Netty's do. This queues one task on each and does not wait; the rules apply
   * to everything queued afterwards, whether through the result or not. For any other pool, see
   * {@link #threads}.
   *
   * @throws RejectedExecutionException if the executor refuses the task
   */
  public static EventLoop mark(String name, Executor executor) {
    EventLoop loop = new EventLoop(name, executor);
    for (Executor member : LoopMark.members(executor)) {
      loop.submit(member, () -> {});
    }
    return loop;
  }

  /** Returns a factory whose threads belong to the named loop for their whole life. */
  public static ThreadFactory threads(String name, ThreadFactory factory) {
    Objects.requireNonNull(name, "name");
    return body -> factory.newThread(() -> {
      try (Registration marked = LoopMark.markCurrentThread(name, null, () -> true)) {
        run(name, body);
      }
    });
  }

  /**
   * Runs a task on the executor. Its thread is marked, and a lock that it leaves held is reported
   * as it ends.
   */
  @Override
  public void execute(Runnable task) {
    submit(executor, Objects.requireNonNull(task, "task"));
  }

  /** Lifts the rules from the threads. The executor goes on running. */
  @Override
  public void close() {
    inForce.set(false);
  }

  @Override
  public String toString() {
    return "EventLoop " + Text.quoted(name);
  }

  private void submit(Executor target, Runnable task) {
    Thread caller = Thread.currentThread();
    AtomicBoolean submitting = new AtomicBoolean(true);
    target.execute(() -> {
      // A direct or caller-runs executor borrows the caller's thread, which is no part of the loop.
      boolean borrowed = Thread.currentThread() == caller && submitting.get();
      try (Registration marked = borrowed || !inForce.get()
          ? null
          : LoopMark.markCurrentThread(name, target, inForce::get)) {
        run(name, task);
      }
    });
    submitting.lazySet(false);
  }

  private static void run(String name, Runnable task) {
    try (Registration running = LoopMark.task(name)) {
      task.run();
    }
  }
}
