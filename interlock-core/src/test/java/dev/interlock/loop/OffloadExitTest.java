package dev.interlock.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Await;
import dev.interlock.testing.Child;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OffloadExitTest {
  /** Ends with one call running and two queued. */
  static final class Leaves {
    public static void main(String[] args) {
      Offload offload = Offload.create("db", 1, 2);
      for (String row : new String[] {"one", "two", "three"}) {
        offload.call(() -> write(row), Runnable::run);
      }
      if (args[0].equals("exit")) {
        offload.close();
        System.exit(0);
      }
    }

    private static String write(String row) {
      Await.until(Leaves::isExitWaiting);
      System.out.println("wrote " + row);
      return row;
    }

    private static boolean isExitWaiting() {
      return Thread.getAllStackTraces().keySet().stream()
          .anyMatch(thread -> thread.getName().equals("interlock-exit"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"return", "exit"})
  void acceptedWorkFinishesBeforeTheJvmDoes(String way) throws Exception {
    assertThat(Child.java(Leaves.class).arguments(way).output())
        .contains("wrote one", "wrote two", "wrote three")
        .doesNotContain("abandons");
  }

  static final class Stuck {
    public static void main(String[] args) {
      Offload offload = Offload.create("db", 1, 1, Duration.ofMillis(20));
      for (int i = 0; i < 3; i++) {
        offload.call(Stuck::waitForever, Runnable::run);
      }
    }

    private static int waitForever() {
      new Semaphore(0).acquireUninterruptibly();
      return 0;
    }
  }

  @Test
  void stuckWorkIsAbandonedAndCountedWithoutTheCallThatWasRefused() throws Exception {
    assertThat(Child.java(Stuck.class).output())
        .containsOnlyOnce("Offload \"db\" abandons 2 unfinished calls");
  }
}
