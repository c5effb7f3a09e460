package dev.interlock.lock;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InterruptStormTest extends LockFixture {
  private static final int WRITER = 1000;

  @Test
  void interruptsAndTimeOutsInEveryFormKeepExclusionAndLeaveNothingHeld() throws Exception {
    Forms forms = new Forms();
    AtomicInteger inMutex = new AtomicInteger();
    AtomicInteger inTable = new AtomicInteger();
    List<Job> jobs =
        new ArrayList<>(forms.ofMutex(() -> occupy(inMutex, WRITER)).values());
    jobs.addAll(
        forms.ofTable(() -> occupy(inTable, 1), () -> occupy(inTable, WRITER)).values());
    AtomicInteger interrupts = new AtomicInteger();
    List<Actor<Object>> actors = IntStream.range(0, 6)
        .mapToObj(seed -> start("user", () -> {
          Random random = new Random(seed);
          for (int i = 0; i < 1000 || interrupts.get() < 200; i++) {
            try {
              jobs.get(random.nextInt(jobs.size())).run();
            } catch (InterruptedException expected) {
              interrupts.incrementAndGet();
            }
          }
        }))
        .toList();
    Random random = new Random(0);
    until(() -> {
      for (int i = 0; i < 20; i++) {
        actors.get(random.nextInt(actors.size())).thread().interrupt();
        LockSupport.parkNanos(1); // Lets it get on to another wait.
      }
      return actors.stream().allMatch(actor -> actor.result().isDone());
    });
    for (Actor<Object> actor : actors) {
      actor.join();
    }
    forms.requireFree("the storm");
    assertThat(findings).isEmpty();
  }

  private static void occupy(AtomicInteger inside, int weight) {
    int others = inside.getAndAdd(weight);
    LockSupport.parkNanos(1); // Makes the others queue.
    inside.addAndGet(-weight);
    assertThat(others).isLessThan(weight == WRITER ? 1 : WRITER);
  }
}
