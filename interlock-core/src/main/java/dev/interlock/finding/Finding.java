package dev.interlock.finding;

import dev.interlock.internal.finding.FindingText;
import java.util.List;

/**
 * One fault, whichever part of Interlock found it. It holds only text and numbers.
 *
 * @param kind the sort of fault
 * @param status whether it was seen or foreseen
 * @param summary the cause, in one sentence
 * @param advice what to do about it
 * @param threads the threads that take part; in a cycle, each waits for the next and the last for
 *     the first
 * @param locations the places in code that matter, the most important first
 * @param bystanders the names of threads that are merely queued behind the fault
 */
public record Finding(
    Kind kind,
    Status status,
    String summary,
    String advice,
    List<Participant> threads,
    List<Location> locations,
    List<String> bystanders) {
  /** Creates a finding with copies of the lists. */
  public Finding {
    threads = List.copyOf(threads);
    locations = List.copyOf(locations);
    bystanders = List.copyOf(bystanders);
  }

  /** Creates a finding with no bystanders. */
  public Finding(
      Kind kind,
      Status status,
      String summary,
      String advice,
      List<Participant> threads,
      List<Location> locations) {
    this(kind, status, summary, advice, threads, locations, List.of());
  }

  /** Returns the finding as several lines for a log or a terminal, with every stack. */
  @Override
  public String toString() {
    return FindingText.of(this);
  }
}
