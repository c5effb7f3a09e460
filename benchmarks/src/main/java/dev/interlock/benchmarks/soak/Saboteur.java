package dev.interlock.benchmarks.soak;

import dev.interlock.examples.Main;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;

/** The example, beside a leak and a deadlock. */
public final class Saboteur {
  private static final int BYTES_A_SECOND = 1 << 20;
  private static final List<byte[]> LEAK = new ArrayList<>();

  private Saboteur() {}

  public static void main(String[] arguments) {
    Object unused = Executors.newSingleThreadScheduledExecutor()
        .scheduleAtFixedRate(() -> LEAK.add(new byte[BYTES_A_SECOND]), 0, 1, TimeUnit.SECONDS);
    deadlock();
    Main.main(arguments);
  }

  static void deadlock() {
    Object left = new Object();
    Object right = new Object();
    Phaser both = new Phaser(2);
    new Thread(() -> cross(left, right, both), "saboteur-1").start();
    new Thread(() -> cross(right, left, both), "saboteur-2").start();
  }

  private static void cross(Object first, Object second, Phaser both) {
    synchronized (first) {
      both.arriveAndAwaitAdvance();
      synchronized (second) {
        both.forceTermination();
      }
    }
  }
}
