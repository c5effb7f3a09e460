package dev.interlock.diagnosis.internal.track;

import static dev.interlock.diagnosis.Scene.names;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.SnapshotBuilder;
import dev.interlock.diagnosis.internal.snapshot.ThreadBuilder;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TrackerTest {
  private static final Resource A = resource(ResourceType.LOCK, "a");
  private static final Resource B = resource(ResourceType.LOCK, "b");
  private static final Resource LATCH = resource(ResourceType.SIGNAL, "latch");
  private static final Resource POOL = resource(ResourceType.POOL, "pool");

  private final List<String> ids = new ArrayList<>();
  private long clock;
  private final Tracker tracker = new Tracker(Thresholds.DEFAULT, () -> clock);
  private SnapshotBuilder snapshot;

  private static Resource resource(ResourceType type, String name) {
    return new Resource(type, name, name);
  }

  private static List<Location> frames(String... methods) {
    return Stream.of(methods)
        .map(name -> new Location(
            name.substring(0, name.lastIndexOf('.')),
            name.substring(name.lastIndexOf('.') + 1),
            null,
            0))
        .toList();
  }

  private ThreadBuilder running(String name, Resource... holds) {
    if (!ids.contains(name)) {
      ids.add(name);
    }
    ThreadBuilder thread = snapshot
        .thread(ids.indexOf(name) + 1L, name)
        .state(Thread.State.RUNNABLE)
        .stack(frames("shop.Cart." + name));
    Stream.of(holds).map(Hold::new).forEach(thread::holds);
    return thread;
  }

  private ThreadBuilder waiting(String name, Resource wanted, Resource... holds) {
    return running(name, holds).state(Thread.State.WAITING).waits(new Wait(wanted, false));
  }

  /** Shows the tracker a scene, again each second for so many seconds. */
  private Tracker.Update show(int seconds, Runnable scene) {
    Tracker.Update update = null;
    for (int i = 0; i <= seconds; i++) {
      snapshot = new SnapshotBuilder();
      scene.run();
      clock += Duration.ofSeconds(1).toNanos();
      update = tracker.update(snapshot.build());
    }
    return update;
  }

  private static Finding only(Tracker.Update update, Kind kind) {
    assertThat(update.active()).extracting(hang -> hang.finding().kind()).containsExactly(kind);
    return update.active().get(0).finding();
  }

  private void cycle() {
    waiting("left", B, A);
    waiting("right", A, B);
  }

  private void stalledHolder() {
    waiting("holder", LATCH, A);
    waiting("waiter", A);
  }

  @Test
  void aCycleIsReportedOnceOnTheSecondSnapshotAndThenClears() {
    assertThat(show(0, this::cycle).active()).isEmpty();
    Hang hang = show(0, this::cycle).started().get(0);
    assertThat(hang.finding().kind()).isEqualTo(Kind.DEADLOCK);
    assertThat(show(0, this::cycle).started()).isEmpty();

    Tracker.Update after = show(0, () -> running("left"));

    assertThat(after.cleared()).extracting(Hang::id).containsExactly(hang.id());
    assertThat(after.active()).isEmpty();
  }

  @Test
  void aCycleWhoseThreadMovesIsNoDeadlock() {
    assertThat(show(30, () -> {
              cycle();
              running("left").state(Thread.State.WAITING).progress(clock);
            })
            .active())
        .isEmpty();
  }

  @Test
  void aCycleWithATimedWaitIsNoDeadlock() {
    assertThat(show(30, () -> {
              waiting("left", B, A);
              waiting("right", A, B).waits(new Wait(A, true));
            })
            .active())
        .isEmpty();
  }

  @Test
  void theQueueBehindACycleIsFoldedIntoBystanders() {
    Finding finding = only(
        show(30, () -> {
          Resource outer = resource(ResourceType.MONITOR, "outer");
          waiting("next", A, outer);
          for (int i = 0; i < 100; i++) {
            waiting("request" + i, outer);
          }
          cycle();
        }),
        Kind.DEADLOCK);

    assertThat(names(finding)).containsExactly("left", "right");
    assertThat(finding.bystanders()).hasSize(101).startsWith("next");
  }

  @Test
  void aLongHoldBecomesAStallUnderTheSameId() {
    assertThat(show(4, this::stalledHolder).active()).isEmpty();
    Tracker.Update atFive = show(0, this::stalledHolder);
    only(atFive, Kind.LONG_HOLD);
    only(show(8, this::stalledHolder), Kind.LONG_HOLD);

    Tracker.Update atFifteen = show(0, this::stalledHolder);

    assertThat(names(only(atFifteen, Kind.STALL))).containsExactly("holder", "waiter");
    assertThat(atFifteen.started())
        .extracting(Hang::id)
        .containsExactly(atFive.active().get(0).id());
    assertThat(atFifteen.cleared()).isEmpty();
  }

  @Test
  void aPauseOfTheProcessDoesNotCount() {
    show(1, this::stalledHolder);
    clock += Duration.ofMinutes(1).toNanos();

    assertThat(show(0, this::stalledHolder).active()).isEmpty();
    assertThat(tracker.elapsed()).isEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void aHolderThatWaitsForAWorkingThreadIsOnlyALongHold() {
    Resource result = resource(ResourceType.FUTURE, "result");

    Finding finding = only(
        show(30, () -> {
          waiting("holder", result, A);
          running("worker", result).progress(clock);
          waiting("waiter", A);
        }),
        Kind.LONG_HOLD);

    assertThat(finding.summary()).contains("\"worker\", which is running at shop.Cart.worker");
  }

  @Test
  void aLockThatChangesHandsIsNoLongHold() {
    assertThat(show(30, () -> {
              running(clock % 2_000_000_000L == 0 ? "even" : "odd", A);
              waiting("waiter", A);
            })
            .active())
        .isEmpty();
  }

  @Test
  void ofACrowdTheOddOneOutIsNamed() {
    Finding finding = only(
        show(15, () -> {
          waiting("holder", LATCH, A);
          for (int i = 0; i < 50; i++) {
            waiting("request" + i, A).stack(frames("shop.Cart.serve"));
          }
          waiting("notifier", A);
        }),
        Kind.STALL);

    assertThat(names(finding)).containsExactly("holder", "notifier", "request0");
    assertThat(finding.bystanders()).hasSize(49);
  }

  @Test
  void consumersThatTakeTurnsAtAnEmptyQueueAreIdle() {
    assertThat(show(30, () -> {
              waiting("first", LATCH, A)
                  .stack(
                      frames("java.util.concurrent.LinkedBlockingQueue.take", "shop.Inbox.next"));
              waiting("second", A).stack(frames("shop.Inbox.next"));
            })
            .active())
        .isEmpty();
  }

  @Test
  void aPoolStarvesOnlyWhenEveryWorkerWaitsForIt() {
    assertThat(show(30, () -> {
              waiting("one", POOL, POOL);
              running("two", POOL);
            })
            .active())
        .isEmpty();

    Finding finding = only(
        show(1, () -> {
          waiting("one", POOL, POOL);
          waiting("two", POOL, POOL);
          waiting("client", POOL);
        }),
        Kind.STARVATION);

    assertThat(names(finding)).containsExactly("one", "two");
    assertThat(finding.bystanders()).containsExactly("client");
  }

  @Test
  void aPoolThatADeadlockDrainsIsNoSecondFinding() {
    only(
        show(30, () -> {
          waiting("left", B, A, POOL);
          waiting("right", A, B);
          waiting("two", POOL, POOL);
        }),
        Kind.DEADLOCK);
  }

  @Test
  void connectionsStarveAlthoughTheirWaitsAreTimed() {
    Resource connections = resource(ResourceType.CONNECTIONS, "orders");

    only(
        show(1, () -> {
          running("one", connections).waits(new Wait(connections, true));
          running("two", connections).waits(new Wait(connections, true));
        }),
        Kind.STARVATION);
  }

  @Test
  void aCycleThroughPermitsIsAStallAtMost() {
    Resource permits = resource(ResourceType.PERMITS, "permits");
    Runnable scene = () -> {
      waiting("left", permits, A);
      waiting("right", A, permits);
    };

    assertThat(show(14, scene).active()).isEmpty();
    assertThat(names(only(show(0, scene), Kind.STALL))).containsExactly("left", "right");
  }

  @Test
  void anOwnerlessWaitIsAStallOnlyIfNobodyCouldEndIt() {
    Resource permits = resource(ResourceType.PERMITS, "permits");
    assertThat(show(30, () -> {
              waiting("consumer", permits);
              running("timer")
                  .state(Thread.State.TIMED_WAITING)
                  .stack(frames("java.util.TimerThread.mainLoop"))
                  .idle();
            })
            .active())
        .isEmpty();

    assertThat(only(show(15, () -> waiting("consumer", permits)), Kind.STALL).summary())
        .contains("cannot be known");
  }

  @Test
  void aMainThatWaitsForEverIsNoHang() {
    Resource ownEnd = resource(ResourceType.THREAD, "end of main");

    assertThat(show(30, () -> waiting("main", LATCH)).active()).isEmpty();
    assertThat(show(30, () -> waiting("main", ownEnd, ownEnd)).active()).isEmpty();
  }

  @Test
  void aReaderIsStuckBehindAWriterButNotBehindAnotherReader() {
    Runnable readers = () -> {
      waiting("early", B).holds(new Hold(A, Mode.SHARED, null));
      running("late", B).waits(new Wait(A, Mode.SHARED, false));
    };
    assertThat(show(1, readers).active()).isEmpty();

    Finding finding = only(
        show(1, () -> {
          readers.run();
          waiting("writer", A);
          waiting("another", A);
        }),
        Kind.DEADLOCK);

    assertThat(names(finding)).containsExactly("early", "late", "writer");
  }

  @Test
  void aLoopIsBlockedAfterTwoSecondsAndStalledAfterFifteen() {
    assertThat(show(30, () -> running("io").loopTask("io", clock)).active()).isEmpty();
    Runnable blocked = () -> waiting("io", LATCH).loopTask("io", 7);

    assertThat(show(1, blocked).active()).isEmpty();
    only(show(0, blocked), Kind.BLOCKED_LOOP);
    only(show(12, blocked), Kind.STALL);
  }

  @Test
  void anInitialiserThatIsStillInASuperclassIsFoundByElimination() {
    Runnable scene = () -> {
      running("base").stack(frames("shop.Base.<clinit>")).waitsForClass("shop.Derived");
      running("derived").waitsForClass("shop.Base");
    };
    assertThat(show(1, () -> {
              scene.run();
              running("other").stack(frames("shop.Other.<clinit>"));
            })
            .active())
        .isEmpty();

    assertThat(names(only(show(1, scene), Kind.DEADLOCK))).containsExactly("base", "derived");
  }
}
