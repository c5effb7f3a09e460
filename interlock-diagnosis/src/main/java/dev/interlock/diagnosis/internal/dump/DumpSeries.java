package dev.interlock.diagnosis.internal.dump;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import dev.interlock.diagnosis.internal.graph.Fault;
import dev.interlock.diagnosis.internal.graph.Faults;
import dev.interlock.diagnosis.internal.graph.Notes;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.track.Diagnosis;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Explains saved dumps. They cannot tell how long a wait has lasted, so only what is proven is a
 * finding, and the rest are notes. A cycle in an atomic dump stands even if a later dump lacks it,
 * since a log goes on after a restart; any other proof falls if the next dump does not repeat it.
 */
public final class DumpSeries {
  private final Map<List<Object>, Finding> proven = new LinkedHashMap<>();
  private final Set<List<Object>> unconfirmed = new HashSet<>();
  private final List<Integer> cutShort = new ArrayList<>();
  private List<ThreadState> unmoved = List.of();
  private @Nullable Snapshot first;
  private @Nullable Snapshot last;
  private List<Fault> lastFaults = List.of();
  private boolean namesLocks;
  private boolean lostADeadlock;
  private int count;

  private DumpSeries() {}

  /** Explains the dumps in a file, whose byte-order mark may say that it is not UTF-8. */
  public static Optional<Diagnosis> explain(InputStream bytes) throws IOException {
    IOContext context = new IOContext(
        StreamReadConstraints.defaults(),
        StreamWriteConstraints.defaults(),
        ErrorReportConfiguration.defaults(),
        new BufferRecycler(),
        ContentReference.unknown(),
        false);
    ByteSourceJsonBootstrapper decoder = new ByteSourceJsonBootstrapper(context, bytes);
    decoder.detectEncoding();
    return explain(decoder.constructReader());
  }

  /** Explains the dumps in a text, or returns nothing if it holds none. */
  static Optional<Diagnosis> explain(Reader text) throws IOException {
    DumpSeries series = new DumpSeries();
    DumpReader.read(text, series::add);
    return series.diagnosis();
  }

  private void add(Dump dump) {
    count++;
    Snapshot snapshot = dump.snapshot();
    namesLocks |= dump.namesLocks();
    if (dump.cutShort()) {
      cutShort.add(count);
    }
    lostADeadlock |= dump.claimsDeadlock() && !hasCycle(snapshot);
    if (first != null && dump.cutShort()) {
      keepProofs(dump, Faults.in(snapshot)); // What is missing from it refutes nothing.
      return;
    }
    unconfirmed.forEach(proven::remove);
    unconfirmed.clear();
    lastFaults = Faults.in(snapshot);
    keepProofs(dump, lastFaults);
    unmoved = first == null ? snapshot.threads() : stillAmong(snapshot.threads());
    first = first == null ? snapshot : first;
    last = snapshot;
  }

  private static boolean hasCycle(Snapshot snapshot) {
    return Faults.in(snapshot).stream().anyMatch(fault -> fault.kind().isProven())
        || !Notes.timedCycles(snapshot).isEmpty();
  }

  private void keepProofs(Dump dump, List<Fault> faults) {
    for (Fault fault : faults) {
      if (fault.kind().isProven()) {
        Finding finding = fault.finding().get();
        // Addresses change as the collector moves objects, so a repeat is known by its threads.
        List<Participant> culprits = fault.kind() == Kind.ABANDONED_LOCK
            ? finding.threads().subList(0, 1)
            : finding.threads();
        List<Object> key = List.of(
            fault.kind(),
            culprits.stream()
                .map(thread -> List.of(thread.name(), thread.id(), thread.stack()))
                .collect(Collectors.toSet()));
        proven.put(key, finding);
        if (!dump.atomic() || fault.kind() != Kind.DEADLOCK) {
          unconfirmed.add(key);
        }
      }
    }
  }

  private List<ThreadState> stillAmong(List<ThreadState> threads) {
    Set<List<Object>> before =
        unmoved.stream().map(DumpSeries::position).collect(Collectors.toSet());
    return threads.stream().filter(thread -> before.contains(position(thread))).toList();
  }

  private static List<Object> position(ThreadState thread) {
    return List.of(Math.max(thread.id(), 0), thread.name(), thread.state(), thread.stack());
  }

  private Optional<Diagnosis> diagnosis() throws IOException {
    if (first == null || last == null) {
      return Optional.empty();
    }
    if (lostADeadlock && proven.isEmpty()) {
      throw new IOException(
          "it says \"Found one Java-level deadlock\", but the lines that show the cycle are missing or altered; use the dump as the JVM wrote it");
    }
    List<String> notes = new ArrayList<>();
    if (!cutShort.isEmpty()) {
      String which = count == 1 ? "The dump" : "Dump " + cutShort.get(0) + " of " + count;
      notes.add(which + " is cut short, so threads that take part in a hang may be missing.");
    }
    if (!namesLocks) {
      notes.add(
          "Before JDK 25, Thread.dump_to_file names no locks, so it cannot show a deadlock; use jstack -l.");
    }
    notes.addAll(Notes.unproven(lastFaults));
    notes.addAll(Notes.timedCycles(last));
    notes.addAll(Notes.ownerless(last, List.copyOf(proven.values())));
    if (count - cutShort.size() > 1) {
      Set<Long> ids = unmoved.stream().map(ThreadState::id).collect(Collectors.toSet());
      notes.addAll(Notes.unmoved(last, thread -> ids.contains(thread.id()), count));
    }
    return Optional.of(new Diagnosis(first, List.copyOf(proven.values()), notes));
  }
}
