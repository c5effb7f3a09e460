package dev.interlock.watchdog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Ballast;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class FullHeapTest {
  @Test
  void theWatchdogOutlivesAFullHeap() throws Exception {
    Child child = Child.java(Host.class, "-Xmx16m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    assertThat(child.output()).contains("alive: true");
  }

  static final class Host {
    public static void main(String[] arguments) throws IOException {
      Watchdog.builder()
          .withoutServer()
          .withoutBundles()
          .interval(Duration.ofMillis(20))
          .start();
      Thread watchdog = Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> thread.getName().equals("interlock-watchdog"))
          .findFirst()
          .orElseThrow();
      // The first calls link the methods, which takes memory.
      hasFoundNoRoomToWait(watchdog);
      LockSupport.getBlocker(watchdog);
      do {
        Ballast.fill();
      } while (!hasFoundNoRoomToWait(watchdog));
      Ballast.drop();
      System.out.println(
          "alive: " + watchdog.isAlive() + ", in " + new Throwable().getStackTrace()[0]);
    }

    /** With no room for a node in the queue of a latch, a thread can only park on nothing. */
    private static boolean hasFoundNoRoomToWait(Thread thread) {
      return !thread.isAlive()
          || (Thread.State.TIMED_WAITING == thread.getState()
              && LockSupport.getBlocker(thread) == null
              && Thread.State.TIMED_WAITING == thread.getState());
    }
  }
}
