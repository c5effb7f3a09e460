package dev.interlock.explore.internal.search;

import dev.interlock.explore.internal.run.Actor;
import dev.interlock.explore.internal.run.Fault;
import dev.interlock.explore.internal.run.Task;
import dev.interlock.explore.internal.run.Trace;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SplittableRandom;

/*
 * Overview. This is PCT (Burckhardt and others, 2010). Each actor gets a random priority, and the highest runs. At a
 * few random choices, the actor that would run drops below all the others. With n actors, k choices and d - 1 drops, a
 * fault that needs d orderings shows with a probability of at least 1 / (n * k^(d-1)). Faults that need many small
 * switches are out of its reach, so some runs choose uniformly instead.
 */
/** A seeded random search, which never runs out. It may repeat a schedule. */
public final class RandomPriorities implements Search {
  private static final int MAX_DROPS = 4;
  private static final int UNIFORM_ONE_IN = 5;

  private final SplittableRandom random;
  private final IdentityHashMap<Actor, Integer> priorities = new IdentityHashMap<>();
  private int[] drops = {};
  private boolean uniform;
  private int choices;
  private int usualChoices = 1;
  private int hits;
  private int usualHits = 1;

  /** Creates a search that is the same for the same seed. */
  public RandomPriorities(long seed) {
    random = new SplittableRandom(seed);
  }

  @Override
  public void begin(Trace trace) {
    priorities.clear();
    choices = 0;
    hits = 0;
    uniform = random.nextInt(UNIFORM_ONE_IN) == 0;
    drops = new int[random.nextInt(MAX_DROPS + 1)];
    for (int i = 0; i < drops.length; i++) {
      drops[i] = random.nextInt(usualChoices);
    }
  }

  @Override
  public int chooseTask(List<Task> candidates, boolean firstContinues) {
    if (candidates.size() == 1) {
      return 0;
    }
    int at = choices++;
    if (uniform) {
      return random.nextInt(candidates.size());
    }
    for (int drop : drops) {
      if (drop == at) {
        priorities.put(candidates.get(highest(candidates)).actor(), -1 - at);
      }
    }
    return highest(candidates);
  }

  @Override
  public boolean chooseFault(Fault fault) {
    hits++;
    return random.nextInt(usualHits + 1) == 0;
  }

  @Override
  public boolean counts() {
    return true;
  }

  @Override
  public boolean advance() {
    usualChoices = Math.max(choices, (usualChoices + choices) / 2 + 1);
    usualHits = Math.max(hits, (usualHits + hits) / 2 + 1);
    return true;
  }

  private int highest(List<Task> candidates) {
    int best = 0;
    int bestPriority = Integer.MIN_VALUE;
    for (int i = 0; i < candidates.size(); i++) {
      int priority = priorities.computeIfAbsent(
          candidates.get(i).actor(), unused -> random.nextInt(Integer.MAX_VALUE));
      if (priority > bestPriority) {
        best = i;
        bestPriority = priority;
      }
    }
    return best;
  }
}
