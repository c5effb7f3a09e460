package dev.interlock.diagnosis.internal.graph;

import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.snapshot.ThreadState;
import dev.interlock.diagnosis.internal.snapshot.Wait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/*
 * Overview. The graph has two sorts of vertex, so that it stays linear in size when a thousand
 * threads wait for a thousand. A Node is a thread, and points to at most one Need. A Need is a
 * resource wanted in one mode, and points to the threads that stand in its way. It is met when all
 * of them get on, or, for a pool, when any one does. A Need without blockers has an unknown owner.
 *
 * Nodes are ordered by id, so that two snapshots of one hang give the same result.
 */
final class WaitGraph {
  final Snapshot snapshot;
  final List<Node> nodes;
  final List<Need> needs;

  WaitGraph(Snapshot snapshot) {
    this.snapshot = snapshot;
    nodes = snapshot.threads().stream()
        .sorted(Comparator.comparingLong(thread -> Math.abs(thread.id())))
        .map(Node::new)
        .toList();
    Map<String, List<Need>> byKey = new LinkedHashMap<>();
    nodes.forEach(node -> addWait(byKey, node));
    snapshot.backlogs().keySet().forEach(pool -> need(byKey, pool, Mode.EXCLUSIVE));
    nodes.forEach(node -> addHolds(byKey, node));
    byKey.values().forEach(WaitGraph::queueReadersBehindWriters);
    needs = byKey.values().stream().flatMap(List::stream).toList();
  }

  private static void addWait(Map<String, List<Need>> byKey, Node node) {
    Wait wait = node.thread.waiting();
    if (wait != null && !node.thread.ended()) {
      node.need = need(byKey, wait.resource(), wait.mode());
      node.need.waiters.add(node);
    }
  }

  private static Need need(Map<String, List<Need>> byKey, Resource resource, Mode mode) {
    List<Need> same = byKey.computeIfAbsent(resource.key(), key -> new ArrayList<>(1));
    for (Need need : same) {
      if (need.mode == mode && need.type() == resource.type()) {
        return need;
      }
    }
    Need need = new Need(resource, mode);
    same.add(need);
    return need;
  }

  private static void addHolds(Map<String, List<Need>> byKey, Node node) {
    for (Hold hold : node.thread.holds()) {
      for (Need need : byKey.getOrDefault(hold.resource().key(), List.of())) {
        boolean conflicts = need.mode == Mode.EXCLUSIVE || hold.mode() == Mode.EXCLUSIVE;
        if (conflicts && !node.blocks.contains(need)) {
          need.blockedBy(node);
          if (need.type() == ResourceType.THREAD) {
            need.label = hold.resource().label();
          }
        }
      }
    }
  }

  /** A reader that no holder conflicts with is parked because some writer is ahead of it. */
  private static void queueReadersBehindWriters(List<Need> same) {
    for (Need readers : same) {
      for (Need writers : same) {
        if (readers.mode == Mode.SHARED
            && readers.blockers.isEmpty()
            && writers.mode == Mode.EXCLUSIVE
            && writers.type() == readers.type()) {
          readers.behindWriters = true;
          writers.waiters.forEach(readers::blockedBy);
        }
      }
    }
  }

  /**
   * Returns the largest subset of {@code candidates} in which nobody can get on, supposing that
   * every other thread does. A candidate with no known blocker counts as stuck.
   */
  static Set<Node> stuck(Collection<Node> candidates) {
    Set<Node> stuck = new LinkedHashSet<>(candidates);
    Map<Need, Integer> toGo = new HashMap<>();
    Deque<Need> met = new ArrayDeque<>();
    for (Node node : candidates) {
      Need need = node.need;
      if (need != null && !need.blockers.isEmpty() && !toGo.containsKey(need)) {
        int blocking = (int) need.blockers.stream().filter(stuck::contains).count();
        int left = need.anyWillDo() ? blocking - need.blockers.size() + 1 : blocking;
        toGo.put(need, left);
        if (left <= 0) {
          met.add(need);
        }
      }
    }
    for (Need need = met.poll(); need != null; need = met.poll()) {
      for (Node waiter : need.waiters) {
        if (stuck.remove(waiter)) {
          for (Need next : waiter.blocks) {
            if (toGo.containsKey(next) && toGo.merge(next, -1, Integer::sum) == 0) {
              met.add(next);
            }
          }
        }
      }
    }
    return stuck;
  }

  /** Returns the threads that wait, directly or not, for any of {@code roots}, nearest first. */
  static Set<Node> behind(Collection<Node> roots) {
    Set<Node> reached = new LinkedHashSet<>(roots);
    Set<Need> seen = new LinkedHashSet<>();
    Deque<Node> frontier = new ArrayDeque<>(roots);
    for (Node node = frontier.poll(); node != null; node = frontier.poll()) {
      for (Need need : node.blocks) {
        if (need.type() != ResourceType.SIGNAL && seen.add(need)) {
          need.waiters.stream().filter(reached::add).forEach(frontier::add);
        }
      }
    }
    roots.forEach(reached::remove);
    return reached;
  }

  /** A thread or a need. */
  sealed interface Vertex permits Node, Need {}

  /** A thread. */
  static final class Node implements Vertex {
    final ThreadState thread;
    final Set<Need> blocks = new LinkedHashSet<>();

    @Nullable
    Need need;

    Node(ThreadState thread) {
      this.thread = thread;
    }

    boolean hasKnownBlockers() {
      return need != null && !need.blockers.isEmpty();
    }

    boolean waitsFor(ResourceType type) {
      return need != null && need.type() == type;
    }
  }

  /** A resource, wanted in one mode. */
  static final class Need implements Vertex {
    final Resource resource;
    final Mode mode;
    final List<Node> waiters = new ArrayList<>();
    final List<Node> blockers = new ArrayList<>();
    String label;
    boolean behindWriters;

    Need(Resource resource, Mode mode) {
      this.resource = resource;
      this.mode = mode;
      this.label = resource.label();
    }

    ResourceType type() {
      return resource.type();
    }

    boolean anyWillDo() {
      return behindWriters
          || switch (type()) {
            case POOL, CONNECTIONS, PERMITS, CLASS_INIT -> true;
            default -> false;
          };
    }

    /** Returns whether it is taken and given back, so that waiting for it is never idleness. */
    boolean isLock() {
      return switch (type()) {
        case MONITOR, LOCK, CLASS_INIT, STAMP, PERMITS, CONNECTIONS -> true;
        default -> false;
      };
    }

    /** Returns whether a thread other than its holder may release it. */
    boolean anyoneMayRelease() {
      return type() == ResourceType.STAMP || type() == ResourceType.PERMITS;
    }

    private void blockedBy(Node node) {
      blockers.add(node);
      node.blocks.add(this);
    }
  }
}
