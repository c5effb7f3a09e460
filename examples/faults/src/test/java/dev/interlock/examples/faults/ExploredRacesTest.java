package dev.interlock.examples.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interlock.examples.Parts;
import dev.interlock.examples.faults.inverted.BroadcastsShutdown;
import dev.interlock.examples.faults.inverted.IgnoresRefusedPersist;
import dev.interlock.examples.faults.inverted.ServesBeforePersisting;
import dev.interlock.examples.faults.inverted.WaitsBeforeChecking;
import dev.interlock.examples.oracle.Driver;
import dev.interlock.examples.oracle.Fence;
import dev.interlock.examples.oracle.Host;
import dev.interlock.examples.oracle.Log;
import dev.interlock.explore.Explorer;
import dev.interlock.explore.Run;
import dev.interlock.explore.Scenario;
import dev.interlock.explore.ScheduleFailure;
import dev.interlock.loop.Offload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The explorer finds the four races by itself: no scenario here arms a gate or names a site. */
class ExploredRacesTest {
  private static final Explorer EXPLORER =
      Explorer.create().budget(Duration.ofMinutes(5)).maxSchedules(1000);

  /** Far more virtual time than any call needs. */
  private static final Duration AMPLE = Duration.ofMillis(50);

  @Test
  void lostShutdown() {
    finds(ExploredRacesTest::stops, Parts.STANDARD.withHost(BroadcastsShutdown::new), Races.APPLY);
  }

  @Test
  void missedWakeUpOnARead() {
    finds(ExploredRacesTest::reads, Parts.STANDARD.withHost(WaitsBeforeChecking::new), Races.READ);
  }

  @Test
  void missedWakeUpOnAWrite() {
    finds(
        ExploredRacesTest::advances,
        Parts.STANDARD.withHost(WaitsBeforeChecking::new),
        Races.ADVANCE);
  }

  @Test
  void servingAfterAnotherNodeHasTakenOver() {
    finds(
        ExploredRacesTest::changesLeader,
        Parts.STANDARD.withFence(IgnoresRefusedPersist::new),
        "no longer leads");
  }

  @Test
  void servingBeforeTheCeilingIsDurable() {
    finds(
        ExploredRacesTest::changesLeader,
        Parts.STANDARD.withFence(ServesBeforePersisting::new),
        "not durable");
  }

  private static void finds(BiConsumer<Run, Parts> use, Parts inverted, String evidence) {
    Scenario faulty = run -> use.accept(run, inverted);
    ScheduleFailure failure = assertThrows(ScheduleFailure.class, () -> EXPLORER.explore(faulty));

    assertThat(failure).hasMessageContaining(evidence);
    assertThat(assertThrows(ScheduleFailure.class, () -> EXPLORER.replay(failure.token(), faulty))
            .token())
        .isEqualTo(failure.token());
    assertThat(EXPLORER.explore(run -> use.accept(run, Parts.STANDARD)).schedules())
        .isGreaterThan(1);
  }

  private static void stops(Run run, Parts parts) {
    Machine machine = new Machine(run, parts);
    machine.call(machine.host::stop);
  }

  private static void reads(Run run, Parts parts) {
    Machine machine = new Machine(run, parts);
    machine.call(machine.host::currentHighWater);
  }

  private static void advances(Run run, Parts parts) {
    Machine machine = new Machine(run, parts);
    assertTrue(machine.call(() -> machine.host.submitAdvance(42)) >= 42);
  }

  private static void changesLeader(Run run, Parts parts) {
    Machine machine = new Machine(run, parts);
    Driver driver = new Driver(machine.host, machine.loop);
    Fence fence = parts.fence().apply(driver, machine.loop);
    AtomicBoolean replaced = new AtomicBoolean();
    List<String> faults = new ArrayList<>();
    fence.observe(state -> {
      if (state.serving() && replaced.get()) {
        faults.add("it serves, though it no longer leads");
      }
      if (state.serving() && machine.disk.get() == 0) {
        faults.add("it serves from a ceiling that is not durable");
      }
    });
    fence.start();

    driver.grant(1);
    run.executor("cluster").execute(() -> {
      driver.revoke(2);
      machine.loop.execute(() -> replaced.set(true));
    });
    run.sleep(AMPLE);

    assertEquals(List.of(), faults);
  }

  /** A started host, with its loop and its disk on the run's executors. */
  private static final class Machine {
    final Run run;
    final AtomicLong disk = new AtomicLong();
    final ScheduledExecutorService loop;
    final Host host;

    Machine(Run run, Parts parts) {
      this.run = run;
      loop = run.executor("loop");
      Offload writer = Offload.on("disk", run.executor("disk"), 100);
      host = parts
          .host()
          .apply(new Log(mark -> disk.accumulateAndGet(mark, Math::max), writer, loop), loop);
      host.start();
    }

    <T> T call(Supplier<CompletionStage<T>> request) {
      return run.await(
          CompletableFuture.supplyAsync(request, run.executor("client"))
              .thenCompose(answer -> answer),
          AMPLE);
    }
  }
}
