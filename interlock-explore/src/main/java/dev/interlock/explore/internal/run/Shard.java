package dev.interlock.explore.internal.run;

import java.util.List;

/*
 * Overview. All shards start at the root of the tree of choices. At each choice, those still travelling together are
 * dealt among the options, or the options among them, until each is alone and owns all that lies below. No shard has
 * to run a schedule of another to find its own, and the rule holds for a random search too.
 */
/**
 * One share of the schedules.
 *
 * @param index from zero
 */
public record Shard(int index, int count) {
  /** Every schedule. */
  public static final Shard WHOLE = new Shard(0, 1);

  /**
   * Removes the options of other shards, and returns this shard's place among those that remain.
   */
  Shard narrow(List<?> options) {
    int size = options.size();
    if (count == 1 || size == 1) {
      return this;
    }
    int hands = Math.min(count, size);
    int mine = index % hands;
    for (int i = size - 1; i >= 0; i--) {
      if (i % hands != mine) {
        options.remove(i);
      }
    }
    return new Shard(index / hands, (count - mine - 1) / hands + 1);
  }
}
