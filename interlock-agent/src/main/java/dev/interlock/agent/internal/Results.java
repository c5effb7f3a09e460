package dev.interlock.agent.internal;

import dev.interlock.agent.internal.predict.Realisation;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.weave.Weaver;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Participant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What the agent has to say, apart from the watchdog's findings. Any thread may add to it; nothing
 * is called under its monitor.
 */
final class Results implements Weaver.Listener {
  private static final int MAX_KEPT = 1000;

  private final List<Finding> predictions = new ArrayList<>();
  private final List<Finding> fromHost = new ArrayList<>();
  private final List<Finding> confirmed = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> notCovered = new LinkedHashSet<>();
  private int uncoveredBeyondLimit;
  private volatile boolean changed;

  synchronized void predicted(Finding finding) {
    predictions.add(finding);
    changed = true;
  }

  synchronized void confirmed(Finding finding) {
    confirmed.add(finding);
    changed = true;
  }

  /** Adds a finding of the host's own copy of Interlock. */
  synchronized void fromHost(Finding finding) {
    changed |= fromHost.size() < MAX_KEPT && fromHost.add(finding);
  }

  synchronized void note(String note) {
    changed |= notes.size() < MAX_KEPT && notes.add(note);
  }

  @Override
  public synchronized void notCovered(String what) {
    if (notCovered.size() < MAX_KEPT) {
      changed |= notCovered.add(what);
    } else {
      uncoveredBeyondLimit++;
    }
  }

  synchronized void touch() {
    changed = true;
  }

  boolean isChanged() {
    return changed;
  }

  /** Returns whether anything has changed since the last call. */
  synchronized boolean takeChange() {
    boolean before = changed;
    changed = false;
    return before;
  }

  /** Adds all of this to the watchdog's report, except for the faults that it has already. */
  void addTo(Report.Builder report, Sites sites) {
    List<Finding> watched = report.build().findings();
    List<Finding> foreseen;
    List<Finding> hosts;
    synchronized (this) {
      foreseen = new ArrayList<>(predictions);
      hosts = new ArrayList<>(fromHost);
      report.findings(confirmed);
      for (String note : notes) {
        report.note(note);
      }
      for (String what : notCovered) {
        report.notCovered(what);
      }
      if (uncoveredBeyondLimit > 0) {
        report.notCovered("and " + uncoveredBeyondLimit + " more classes");
      }
    }
    for (Finding seen : watched) {
      foreseen.removeIf(predicted -> Realisation.isRealised(predicted, seen, sites));
      hosts.removeIf(other -> isSameHang(seen, other));
    }
    report.findings(hosts).findings(foreseen);
  }

  private static boolean isSameHang(Finding first, Finding second) {
    List<Long> ids = first.threads().stream().map(Participant::id).toList();
    return first.kind().isHang()
        && second.kind().isHang()
        && second.threads().stream().anyMatch(thread -> ids.contains(thread.id()));
  }
}
