package dev.interlock.diagnosis.internal.jdk;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.Scene;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShortPausesTest {
  @Test
  void noPauseReadsManyFramesAndNoStackLosesAny() {
    List<Integer> pauses = new ArrayList<>();
    Map<String, Integer> depths = new HashMap<>();
    try (Scene scene = new Scene()) {
      List<Thread> threads = new ArrayList<>();
      for (int depth = 0; depth < 1000; depth += 25) {
        int wanted = depth;
        threads.add(scene.start("at " + depth, () -> descend(wanted)));
      }
      until(() -> threads.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));

      ShortPauses.visit(
          threads.stream().mapToLong(ThreadIds::of).toArray(),
          (ids, depth) -> {
            ThreadInfo[] infos = ManagementFactory.getThreadMXBean().getThreadInfo(ids, depth);
            pauses.add(
                Stream.of(infos).mapToInt(info -> info.getStackTrace().length).sum());
            return infos;
          },
          (id, info) -> depths.put(info.getThreadName(), descents(info)) == null);
    }

    assertThat(pauses).allMatch(frames -> frames <= ShortPauses.FRAMES_PER_PAUSE);
    assertThat(depths)
        .hasSize(40)
        .allSatisfy((name, depth) -> assertThat(name).isEqualTo("at " + (depth - 1)));
  }

  private static int descents(ThreadInfo info) {
    return (int) Stream.of(info.getStackTrace())
        .filter(frame -> frame.getMethodName().equals("descend"))
        .count();
  }

  private static void descend(int depth) throws InterruptedException {
    if (depth == 0) {
      new CountDownLatch(1).await();
    } else {
      descend(depth - 1);
    }
  }
}
