package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.inTurn;

import java.util.concurrent.atomic.AtomicInteger;

/** As {@link Unordered}, with loops that do not wait for what the other thread sets. */
@SuppressWarnings("ThreadPriorityCheck")
public final class NotPolled {
  private final Object a = new Object();
  private final Object b = new Object();
  private volatile boolean paused;
  private volatile boolean finished;
  private int round;

  private NotPolled() {}

  public static void sharedTickets() throws Exception {
    NotPolled it = new NotPolled();
    AtomicInteger ticket = new AtomicInteger();
    inTurn(
        () -> {
          while (ticket.incrementAndGet() < 2) {
            it.nestForTicket(it.a, it.b);
            Thread.yield();
          }
        },
        () -> {
          while (ticket.incrementAndGet() < 4) {
            it.nestForTicket(it.b, it.a);
            Thread.yield();
          }
        });
  }

  public static void sharedRounds() throws Exception {
    NotPolled it = new NotPolled();
    inTurn(
        () -> {
          while (it.round < 1) {
            it.nestForRound(it.a, it.b);
            it.round++;
            Thread.yield();
          }
        },
        () -> {
          while (it.round < 2) {
            it.nestForRound(it.b, it.a);
            it.round++;
            Thread.yield();
          }
        });
  }

  public static void anotherFlagOfTheObject() throws Exception {
    NotPolled it = new NotPolled();
    inTurn(
        () -> {
          it.nestForFlag(it.a, it.b);
          it.finished = true;
        },
        () -> {
          while (it.paused) {
            Thread.yield();
          }
          it.nestForFlag(it.b, it.a);
        });
    while (!it.finished) {
      Thread.yield();
    }
  }

  // Each scenario needs sites of its own.

  private void nestForTicket(Object outer, Object inner) {
    synchronized (outer) {
      synchronized (inner) {
        Thread.onSpinWait();
      }
    }
  }

  private void nestForRound(Object outer, Object inner) {
    synchronized (outer) {
      synchronized (inner) {
        Thread.onSpinWait();
      }
    }
  }

  private void nestForFlag(Object outer, Object inner) {
    synchronized (outer) {
      synchronized (inner) {
        Thread.onSpinWait();
      }
    }
  }
}
