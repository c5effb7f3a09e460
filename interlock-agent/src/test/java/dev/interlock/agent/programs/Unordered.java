package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.inTurn;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** As {@link Feasible}, beside something that looks like order or a gate and is none. */
@SuppressWarnings({"JdkObsolete", "FutureReturnValueIgnored"})
public final class Unordered {
  private final StringBuffer a = new StringBuffer();
  private final StringBuffer b = new StringBuffer();

  private Unordered() {}

  public static void flagSetTooEarly() throws Exception {
    Unordered it = new Unordered();
    AtomicBoolean go = new AtomicBoolean();
    inTurn(
        () -> {
          go.set(true);
          it.a.append(it.b);
        },
        () -> {
          while (!go.get()) {
            Thread.onSpinWait();
          }
          it.b.append(it.a);
        });
  }

  public static void flagWithATimeOut() throws Exception {
    Unordered it = new Unordered();
    AtomicBoolean done = new AtomicBoolean();
    inTurn(() -> done.set(it.a.append(it.b) != null), () -> {
      for (int i = 0; i < 10 && !done.get(); i++) {
        Thread.onSpinWait();
      }
      it.b.append(it.a);
    });
  }

  public static void sharedCounter() throws Exception {
    Unordered it = new Unordered();
    AtomicInteger count = new AtomicInteger();
    inTurn(() -> count.addAndGet(it.a.append(it.b).length()), () -> {
      count.incrementAndGet();
      it.b.append(it.a);
    });
  }
}
