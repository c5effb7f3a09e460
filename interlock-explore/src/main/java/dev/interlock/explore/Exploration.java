package dev.interlock.explore;

/** What a search that found no failure has covered. {@code toString} says so in full. */
public interface Exploration {
  /** Returns how many schedules passed. They are distinct, except for those of a random search. */
  long schedules();

  /**
   * Returns whether every order of the tasks, locks and, if {@linkplain #pointsOn they are on},
   * yield points was run. For a shard, this is about its own share.
   */
  boolean exhaustive();

  /** Returns whether points were on. If not, the code ran straight through its yield points. */
  boolean pointsOn();
}
