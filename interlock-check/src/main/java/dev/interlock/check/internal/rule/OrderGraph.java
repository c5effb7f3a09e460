package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.effect.Action.Take;
import dev.interlock.check.internal.effect.Effect;
import dev.interlock.check.internal.effect.Hold;
import dev.interlock.check.internal.program.LockId;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import dev.interlock.internal.Cycles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Which locks are taken under which, with a few witnesses of each pair, and the cycles in that. */
final class OrderGraph {
  private static final int MAX_WITNESSES = 8;

  /** Each search for a long cycle is linear in its component, so their number is bounded. */
  private static final int MAX_SEARCHES = 64;

  private static final int MAX_CHOICES = 256;

  private final Map<Object, Map<Object, List<Edge>>> edges = new LinkedHashMap<>();

  /** One place where a lock is wanted while another is held. Both locks are known. */
  record Edge(Hold hold, Effect effect) {
    Take wanted() {
      return (Take) effect.action();
    }

    LockId from() {
      return Objects.requireNonNull(hold.take().id());
    }

    LockId to() {
      return Objects.requireNonNull(wanted().id());
    }

    /** Returns the chain as a stack, and then where the outer lock was taken. */
    List<Site> sites() {
      List<Site> sites = effect.chain().stack();
      sites.add(hold.site());
      sites.addAll(hold.accessors());
      return sites;
    }

    /** Each call on the way may be one that never happens here, and a guessed one more so. */
    int doubt() {
      return effect.chain().length() - 1 + 3 * effect.guesses();
    }
  }

  void add(Hold hold, Effect effect) {
    Edge edge = new Edge(hold, effect);
    List<Edge> witnesses = edges
        .computeIfAbsent(edge.from().node(), node -> new LinkedHashMap<>())
        .computeIfAbsent(edge.to().node(), node -> new ArrayList<>(2));
    for (Edge known : witnesses) {
      if (known.hold.equals(hold)
          && known.wanted().equals(edge.wanted())
          && known.doubt() <= edge.doubt()) {
        return;
      }
    }
    witnesses.add(edge);
    witnesses.sort(Comparator.comparingInt(Edge::doubt));
    if (witnesses.size() > MAX_WITNESSES) {
      witnesses.remove(MAX_WITNESSES);
    }
  }

  void removeIf(Predicate<Edge> harmless) {
    for (Map<Object, List<Edge>> targets : edges.values()) {
      targets.values().forEach(witnesses -> witnesses.removeIf(harmless));
      targets.values().removeIf(List::isEmpty);
    }
  }

  /** Returns one witness of each pair. */
  List<Edge> pairs() {
    return edges.values().stream()
        .flatMap(targets -> targets.values().stream())
        .map(witnesses -> witnesses.get(0))
        .toList();
  }

  /**
   * Returns every cycle of two that can hang, then longer ones through the locks not yet covered.
   */
  List<List<Edge>> cycles(Predicate<List<Edge>> canHang) {
    List<List<Edge>> cycles = new ArrayList<>();
    for (List<Object> component :
        Cycles.components(edges.keySet(), node -> from(node).keySet())) {
      Set<Object> members = new HashSet<>(component);
      Set<Object> visited = new HashSet<>();
      Set<Object> covered = new HashSet<>();
      for (Object node : component) {
        visited.add(node);
        for (Object next : from(node).keySet()) {
          if (!visited.contains(next) && from(next).containsKey(node)) {
            witness(List.of(node, next), canHang, cycles, covered);
          }
        }
      }
      component.stream()
          .filter(node -> !covered.contains(node))
          .limit(MAX_SEARCHES)
          .forEachOrdered(node -> witness(longCycle(node, members), canHang, cycles, covered));
    }
    return cycles;
  }

  private List<Object> longCycle(Object start, Set<Object> members) {
    return Cycles.through(
        start,
        node -> from(node).keySet().stream()
            .filter(next -> members.contains(next) && !from(next).containsKey(node))
            .toList());
  }

  private Map<Object, List<Edge>> from(Object node) {
    return edges.getOrDefault(node, Map.of());
  }

  /** Tries combinations of witnesses, the least doubtful first, until one can hang. */
  private void witness(
      List<Object> nodes,
      Predicate<List<Edge>> canHang,
      List<List<Edge>> cycles,
      Set<Object> covered) {
    for (int choice = 0; choice < MAX_CHOICES && !nodes.isEmpty(); choice++) {
      List<Edge> cycle = new ArrayList<>();
      int digits = choice;
      for (int i = 0; i < nodes.size(); i++) {
        List<Edge> witnesses =
            from(nodes.get(i)).getOrDefault(nodes.get((i + 1) % nodes.size()), List.of());
        cycle.add(witnesses.get(digits % witnesses.size()));
        digits /= witnesses.size();
      }
      if (digits > 0) {
        return;
      }
      if (canHang.test(cycle)) {
        cycles.add(cycle);
        covered.addAll(nodes);
        return;
      }
    }
  }

  /** Returns whether each wanted lock is kept from its taker by the next path's hold. */
  static boolean blocksAllRound(List<Edge> cycle, Predicate<LockId> hasWriter) {
    for (int i = 0; i < cycle.size(); i++) {
      Edge edge = cycle.get(i);
      if (edge.wanted().reads()
          && cycle.get((i + 1) % cycle.size()).hold.take().reads()
          && !hasWriter.test(edge.to())) {
        return false;
      }
    }
    return true;
  }

  /** Reports a cycle with one path for each of its edges, unless it lies wholly in libraries. */
  static void report(Kind kind, List<Edge> found, String advice, Verdicts verdicts) {
    List<Edge> cycle = new ArrayList<>(found);
    Edge first =
        cycle.stream().min(Comparator.comparing(edge -> edge.from().label())).orElseThrow();
    Collections.rotate(cycle, -cycle.indexOf(first));
    List<Participant> paths = new ArrayList<>();
    List<Site> sites = new ArrayList<>();
    for (Edge edge : cycle) {
      paths.add(new Participant(
          "in " + Verdicts.method(edge.effect.chain().first()),
          0,
          List.of(new Participant.Held(edge.from().label(), edge.hold.site().location())),
          edge.to().label(),
          Verdicts.locations(edge.effect.chain().stack())));
      sites.addAll(edge.sites());
    }
    if (isInCheckedCode(cycle)) {
      verdicts.report(
          kind, "Locks are taken in a cycle: " + words(cycle) + ".", advice, sites, paths);
    }
  }

  static boolean isInCheckedCode(List<Edge> cycle) {
    return cycle.stream()
        .flatMap(edge -> edge.sites().stream())
        .anyMatch(site -> site.method().owner().isChecked());
  }

  static String words(List<Edge> cycle) {
    return cycle.stream()
        .map(edge -> Verdicts.method(edge.hold.site()) + " holds " + edge.from().label()
            + " and wants " + edge.to().label())
        .collect(Collectors.joining(", while "));
  }
}
