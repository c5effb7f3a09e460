package dev.interlock.diagnosis.internal.snapshot;

import java.util.List;
import java.util.Map;

/**
 * What threads wait for and hold at about one moment. It holds only text and numbers.
 *
 * @param threads every thread if {@code complete}; otherwise those that wait for something that has
 *     an owner, and those that they wait for
 * @param threadCount how many Java threads were alive
 * @param complete whether every thread is listed, with its stack
 * @param backlogs for each pool, the number of queued tasks that are due
 * @param gaps what a cap left out, each worded alike for as long as it lasts
 */
public record Snapshot(
    List<ThreadState> threads,
    int threadCount,
    boolean complete,
    Map<Resource, Integer> backlogs,
    List<String> gaps) {
  /** Creates a snapshot with copies of the collections. */
  public Snapshot {
    threads = List.copyOf(threads);
    backlogs = Map.copyOf(backlogs);
    gaps = List.copyOf(gaps);
  }
}
