package dev.interlock.agent.internal.predict;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.Dependency;
import dev.interlock.agent.internal.track.Escorts;
import dev.interlock.agent.internal.track.LockNode;
import dev.interlock.agent.internal.track.Occurrence;
import dev.interlock.agent.internal.track.Sites;
import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns occurrences into predictions, one for each distinct set of sites. For one thread. */
public final class Predictor {
  private static final int MAX_PREDICTIONS = 1000;
  private static final Pattern CALLBACKS = Pattern.compile("forEach.*|accept|ifPresent");

  private final OrderGraph graph;
  private final PredictionText text;
  private final Consumer<Finding> findings;
  private final Set<Set<Location>> reported = new HashSet<>();
  /** The cycles that an open escort may yet rule out. */
  private List<List<Step>> undecided = new ArrayList<>();

  /** Collected at most once for each batch. */
  private @Nullable Escorts escorts;

  private boolean incomplete;

  /** Creates a predictor that keeps about {@code capacity} dependencies. */
  public Predictor(Sites sites, int capacity, Consumer<Finding> findings) {
    this.graph = new OrderGraph(capacity);
    this.text = new PredictionText(sites);
    this.findings = findings;
  }

  /** Takes in occurrences, oldest first, and reports the cycles that they close. */
  public void add(List<Occurrence> batch) {
    List<List<Step>> again = undecided;
    undecided = new ArrayList<>();
    escorts = null;
    again.forEach(this::report);
    Set<LockNode> roots = new HashSet<>();
    for (Occurrence occurrence : batch) {
      roots.add(graph.edge(occurrence.dependency).dependency.wanted());
    }
    CycleSearch search =
        new CycleSearch(graph, graph.components(roots), this::containsReported, this::report);
    for (Occurrence occurrence : batch) {
      Edge edge = graph.edge(occurrence.dependency);
      search.from(edge, occurrence);
      if (!occurrence.dependency.settingUp) {
        edge.add(occurrence);
        searchReadersOf(edge, search);
      }
    }
    incomplete |= search.wasCutShort();
    text.forgetPlaces();
  }

  /** A writer that comes last can make a cycle of earlier readers feasible. */
  private void searchReadersOf(Edge writer, CycleSearch search) {
    Dependency write = writer.dependency;
    long access = write.wantedAccess();
    if (!Access.favoursWriters(access) || Access.isShared(access)) {
      return;
    }
    for (Edge reader : graph.holding(write.wanted())) {
      int hold = reader.holdWantedBy(write);
      if (hold >= 0 && Access.isShared(reader.dependency.accesses[hold])) {
        reader.occurrences.stream()
            .filter(writer.occurrences.element()::canOverlap)
            .findFirst()
            .ifPresent(occurrence -> search.from(reader, occurrence));
      }
    }
  }

  /** Drops what can no longer matter, or does not fit, and tells {@code dropped} of each. */
  public void prune(Consumer<Dependency> dropped) {
    graph.prune(dropped);
  }

  /** Returns whether even an empty batch may lead to a prediction. */
  public boolean hasUndecided() {
    return !undecided.isEmpty();
  }

  /** Returns how many dependencies are kept. */
  public int size() {
    return graph.size();
  }

  /** Returns whether a limit kept some cycles from being searched or reported. */
  public boolean isIncomplete() {
    return incomplete;
  }

  /** A long cycle that has all the sites of a reported one goes away with the same fix. */
  private boolean containsReported(List<Step> path) {
    if (reported.isEmpty()) {
      return false;
    }
    Set<Location> sites = text.sites(path.subList(1, path.size()));
    return reported.stream().anyMatch(sites::containsAll);
  }

  private void report(List<Step> cycle) {
    if (cycle.stream().allMatch(step -> involves(step, Predictor::isOwnLock))
        || cycle.stream().allMatch(Predictor::isInsideJdk)) {
      return;
    }
    Set<Location> sites = text.sites(cycle);
    if (reported.contains(sites)
        || (cycle.size() > 2 && reported.stream().anyMatch(sites::containsAll))) {
      return;
    }
    escorts = escorts != null ? escorts : new Escorts();
    Escorts.Verdict verdict = escorts.judge(cycle.stream().map(Step::occurrence).toList());
    if (verdict == Escorts.Verdict.KEPT_APART) {
      return;
    }
    if (reported.size() + undecided.size() >= MAX_PREDICTIONS) {
      incomplete = true;
    } else if (verdict == Escorts.Verdict.UNDECIDED) {
      undecided.add(cycle);
    } else {
      reported.add(sites);
      findings.accept(text.finding(cycle));
    }
  }

  private static boolean involves(Step step, LongPredicate sort) {
    Dependency dependency = step.dependency();
    return sort.test(dependency.wantedAccess())
        && (step.isQueuedWriter() || sort.test(dependency.accesses[step.hold()]));
  }

  /** The library reports a cycle among its own locks itself, by their names. */
  private static boolean isOwnLock(long access) {
    return Access.family(access) == Access.OWN;
  }

  /** The monitors of such code are not tracked either, and one of them may be a gate. */
  private static boolean isInsideJdk(Step step) {
    StackTraceElement[] stack = step.dependency().stack;
    // The host's own method reference has no site either, as in locks.forEach(Lock::lock).
    return involves(step, access -> Access.site(access) == Sites.UNKNOWN)
        && stack.length > 0
        && Stacks.isPlumbing(Location.of(stack[0]))
        && !CALLBACKS.matcher(stack[0].getMethodName()).matches();
  }
}
