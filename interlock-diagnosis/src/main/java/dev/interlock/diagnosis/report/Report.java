package dev.interlock.diagnosis.report;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Status;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * All that one run of a command, or one capture by the watchdog, has to say.
 *
 * @param subject what was examined, such as a process or a file
 * @param findings the faults, in the order given
 * @param notes what is worth a look but is no fault
 * @param threadCount the Java threads in the first snapshot, if there was one
 * @param stacks the threads, grouped by state and stack, the largest group first
 * @param orderEdges which lock was taken under which
 * @param locks measured waits and holds
 * @param notCovered what could not be examined, and why
 */
public record Report(
    String subject,
    List<Finding> findings,
    List<String> notes,
    OptionalInt threadCount,
    List<StackGroup> stacks,
    List<OrderEdge> orderEdges,
    List<LockRow> locks,
    List<String> notCovered) {
  /** Creates a report with copies of the lists. */
  public Report {
    findings = List.copyOf(findings);
    notes = List.copyOf(notes);
    stacks = List.copyOf(stacks);
    orderEdges = List.copyOf(orderEdges);
    locks = List.copyOf(locks);
    notCovered = List.copyOf(notCovered);
  }

  /** Starts an empty report on {@code subject}. */
  public static Builder builder(String subject) {
    return new Builder(subject);
  }

  /** Joins the reports of several JVMs. A fault that several of them predict is one finding. */
  public static Report merge(String subject, Collection<Report> reports) {
    Builder merged = builder(subject);
    reports.forEach(merged::include);
    Map<Object, Finding> distinct = new LinkedHashMap<>();
    merged.findings.forEach(finding -> distinct.putIfAbsent(identity(finding), finding));
    return merged.build().withFindings(List.copyOf(distinct.values()));
  }

  private static Object identity(Finding finding) {
    return finding.status() == Status.OCCURRED || finding.locations().isEmpty()
        ? finding
        : List.of(finding.kind(), finding.status(), Set.copyOf(finding.locations()));
  }

  /** Returns a builder that holds all of this report. */
  public Builder toBuilder() {
    return builder(subject).include(this);
  }

  /** Returns this report with other findings. */
  public Report withFindings(List<Finding> others) {
    return new Report(subject, others, notes, threadCount, stacks, orderEdges, locks, notCovered);
  }

  /** Collects the parts of a report. Repeated notes and edges are kept once. */
  public static final class Builder {
    private record Place(String state, List<Location> frames) {}

    private final String subject;
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<Place, List<String>> threads = new LinkedHashMap<>();
    private final Set<OrderEdge> orderEdges = new LinkedHashSet<>();
    private final List<LockRow> locks = new ArrayList<>();
    private final Set<String> notCovered = new LinkedHashSet<>();
    private OptionalInt threadCount = OptionalInt.empty();

    private Builder(String subject) {
      this.subject = subject;
    }

    /** Adds a fault. */
    public Builder finding(Finding finding) {
      findings.add(finding);
      return this;
    }

    /** Adds faults. */
    public Builder findings(Collection<Finding> more) {
      findings.addAll(more);
      return this;
    }

    /** Adds a sentence on something that is worth a look but is no fault. */
    public Builder note(String note) {
      notes.add(note);
      return this;
    }

    /** Sets the number of Java threads in the first snapshot. */
    public Builder threadCount(int count) {
      threadCount = OptionalInt.of(count);
      return this;
    }

    /** Adds a thread to the group of those with the same state and frames, innermost first. */
    public Builder thread(String name, String state, List<Location> frames) {
      namesAt(state, frames).add(name);
      return this;
    }

    /** Adds an edge of the lock-order graph. */
    public Builder orderEdge(OrderEdge edge) {
      orderEdges.add(edge);
      return this;
    }

    /** Adds a row of the lock table. */
    public Builder lock(LockRow row) {
      locks.add(row);
      return this;
    }

    /** Adds something that could not be examined, with the reason. */
    public Builder notCovered(String what) {
      notCovered.add(what);
      return this;
    }

    /** Adds every part of another report; thread counts add up. */
    public Builder include(Report other) {
      findings.addAll(other.findings);
      notes.addAll(other.notes);
      other.threadCount.ifPresent(count -> threadCount(threadCount.orElse(0) + count));
      other.stacks.forEach(group -> namesAt(group.state(), group.frames()).addAll(group.names()));
      orderEdges.addAll(other.orderEdges);
      locks.addAll(other.locks);
      notCovered.addAll(other.notCovered);
      return this;
    }

    /** Returns the report. */
    public Report build() {
      List<StackGroup> stacks = new ArrayList<>();
      threads.forEach(
          (place, names) -> stacks.add(new StackGroup(names, place.state(), place.frames())));
      stacks.sort(Comparator.comparingInt(group -> -group.names().size()));
      return new Report(
          subject,
          findings,
          List.copyOf(notes),
          threadCount,
          stacks,
          List.copyOf(orderEdges),
          locks,
          List.copyOf(notCovered));
    }

    private List<String> namesAt(String state, List<Location> frames) {
      return threads.computeIfAbsent(new Place(state, frames), unused -> new ArrayList<>());
    }
  }
}
