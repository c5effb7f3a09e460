package dev.interlock.agent.internal.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HappensBeforeTest {
  private static final class Parcel {}

  private static final class Crowd {}

  private static final class Letter {}

  /** A thread, beside the exact set of what has happened before it. */
  private static final class Actor {
    final TrackedThread tracked;
    final Set<Occurrence> past = new HashSet<>();

    Actor(int serial) {
      tracked = new TrackedThread(Thread.currentThread(), serial);
    }

    Occurrence act() {
      long epoch = HappensBefore.stamp(tracked, 0);
      Dependency dependency = new Dependency(tracked.serial, new LockNode[1], new long[1]);
      Occurrence now = new Occurrence(dependency, tracked.clockSlot, epoch, tracked.clock);
      past.add(now);
      return now;
    }
  }

  /** Another class may share the slot of this one, by its identity hash. */
  @AfterEach
  void calmDown() {
    Traffic.of(new Parcel()).busy = false;
  }

  @Test
  void noOrderIsLostHoweverOftenAClassTurnsBusyAndCalm() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      List<Actor> actors = List.of(new Actor(1), new Actor(2), new Actor(3), new Actor(4));
      List<Parcel> parcels = new ArrayList<>();
      Map<Parcel, Set<Occurrence>> carried = new HashMap<>();
      for (int step = 0; step < 40; step++) {
        Actor actor = actors.get(random.nextInt(actors.size()));
        Traffic.of(new Parcel()).busy = random.nextBoolean();
        if (parcels.isEmpty() || random.nextBoolean()) {
          Parcel parcel = new Parcel();
          HappensBefore.handOver(actor.tracked, parcel, null);
          parcels.add(parcel);
          carried.put(parcel, Set.copyOf(actor.past));
        } else {
          Parcel parcel = parcels.get(random.nextInt(parcels.size()));
          HappensBefore.observe(actor.tracked, parcel);
          actor.past.addAll(carried.get(parcel));
        }
        assertThat(actor.past).as("seed %d", seed).noneMatch(actor.act()::canOverlap);
      }
    }
  }

  @Test
  void aClassIsBusyOnlyWhileItsObjectsAreHandedOverInMasses() {
    Actor actor = new Actor(1);
    Traffic traffic = Traffic.of(new Crowd());

    handOver(actor, 50_000);
    assertThat(traffic.busy).as("a short burst").isFalse();
    handOver(actor, 200_000);
    assertThat(traffic.busy).isTrue();
    handOver(actor, 1000);
    assertThat(traffic.busy).isFalse();
  }

  @Test
  void objectsOfACalmClassCarryOnlyTheirOwnOrder() {
    Actor first = new Actor(1);
    Actor second = new Actor(2);
    Letter early = new Letter();
    HappensBefore.handOver(first.tracked, early, null);
    Occurrence between = first.act();
    HappensBefore.handOver(first.tracked, new Letter(), null);

    HappensBefore.observe(second.tracked, early);

    assertThat(second.act().canOverlap(between)).isTrue();
  }

  private static void handOver(Actor actor, int count) {
    for (int i = 0; i < count; i++) {
      HappensBefore.handOver(actor.tracked, new Crowd(), null);
    }
    Traffic.tick();
  }
}
