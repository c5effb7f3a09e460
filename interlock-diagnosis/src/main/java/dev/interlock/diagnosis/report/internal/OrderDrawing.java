package dev.interlock.diagnosis.report.internal;

import dev.interlock.diagnosis.report.OrderEdge;
import dev.interlock.diagnosis.report.internal.Drawing.Arrow;
import dev.interlock.diagnosis.report.internal.Drawing.Box;
import dev.interlock.internal.Cycles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lays out the lock-order graph in rows, outer locks above the locks taken under them. Of a large
 * graph only part is drawn, and edges that lie on a cycle are chosen first.
 */
public final class OrderDrawing {
  private static final int MAX_LOCKS = 40;
  private static final int MAX_ARROWS = 120;
  private static final int ROW_GAP = 76;
  private static final int COLUMN_GAP = 36;
  private static final int MARGIN = 50;

  private final Map<String, Integer> cycleOf = new HashMap<>();
  private final List<OrderEdge> edges;
  private final Map<List<String>, OrderEdge> drawn = new LinkedHashMap<>();
  private final Set<String> locks = new LinkedHashSet<>();

  public OrderDrawing(List<OrderEdge> all) {
    Map<String, List<String>> successors = new LinkedHashMap<>();
    for (OrderEdge edge : all) {
      successors.computeIfAbsent(edge.from(), unused -> new ArrayList<>()).add(edge.to());
    }
    List<List<String>> cycles =
        Cycles.components(successors.keySet(), lock -> successors.getOrDefault(lock, List.of()));
    for (int i = 0; i < cycles.size(); i++) {
      for (String lock : cycles.get(i)) {
        cycleOf.put(lock, i);
      }
    }
    edges = all.stream().sorted(Comparator.comparing(edge -> !onCycle(edge))).toList();
    edges.forEach(this::drawIfRoom);
  }

  private void drawIfRoom(OrderEdge edge) {
    List<String> ends = List.of(edge.from(), edge.to());
    if (drawn.size() < MAX_ARROWS && (locks.size() < MAX_LOCKS || locks.containsAll(ends))) {
      locks.addAll(ends);
      drawn.putIfAbsent(ends, edge);
    }
  }

  /** Returns every edge, those on a cycle first. */
  public List<OrderEdge> edges() {
    return edges;
  }

  public boolean onCycle(OrderEdge edge) {
    Integer cycle = cycleOf.get(edge.from());
    return cycle != null && cycle.equals(cycleOf.get(edge.to()));
  }

  /** Returns whether some edges are left out of the drawing. */
  public boolean isPartial() {
    return edges.stream().anyMatch(edge -> !drawn.containsKey(List.of(edge.from(), edge.to())));
  }

  public Drawing drawing() {
    Map<Integer, List<Box>> rows = new TreeMap<>();
    rowOfEachLock()
        .forEach((lock, row) -> rows.computeIfAbsent(row, unused -> new ArrayList<>())
            .add(new Box(lock, "resource", 0, MARGIN + row * ROW_GAP)));
    int width = rows.values().stream().mapToInt(OrderDrawing::width).max().orElse(0) + 4 * MARGIN;
    Map<String, Box> boxes = new LinkedHashMap<>();
    for (List<Box> row : rows.values()) {
      int left = (width - width(row) + COLUMN_GAP) / 2;
      for (Box box : row) {
        boxes.put(box.name(), new Box(box.name(), box.style(), left + box.width() / 2, box.y()));
        left += box.width() + COLUMN_GAP;
      }
    }
    List<Arrow> arrows = drawn.values().stream().map(edge -> arrow(edge, boxes)).toList();
    int height = 2 * MARGIN + (rows.size() - 1) * ROW_GAP;
    return new Drawing(width, height, List.copyOf(boxes.values()), arrows);
  }

  private Arrow arrow(OrderEdge edge, Map<String, Box> boxes) {
    Box from = Objects.requireNonNull(boxes.get(edge.from()));
    Box to = Objects.requireNonNull(boxes.get(edge.to()));
    // An arrow that skips rows curves around the boxes between.
    int skipped = Math.abs(to.y() - from.y()) / ROW_GAP - 1;
    double bend = skipped > 0 ? Math.min(50 + 20 * skipped, 2 * MARGIN + 20) : 0;
    String hint =
        edge.from() + " → " + edge.to() + (edge.site() == null ? "" : " at " + edge.site());
    if (drawn.containsKey(List.of(edge.to(), edge.from()))) {
      bend = Math.max(bend, 16);
    }
    return Arrow.between(from, to, bend, onCycle(edge) ? "cycle" : "plain", "", hint);
  }

  /** The longest path to each lock, over the edges that close no cycle with those before them. */
  private Map<String, Integer> rowOfEachLock() {
    Map<String, List<String>> below = new HashMap<>();
    for (OrderEdge edge : drawn.values()) {
      List<String> successors = below.computeIfAbsent(edge.from(), unused -> new ArrayList<>());
      successors.add(edge.to());
      if (!Cycles.through(edge.from(), lock -> below.getOrDefault(lock, List.of()))
          .isEmpty()) {
        successors.remove(edge.to());
      }
    }
    Map<String, Integer> rows = new LinkedHashMap<>();
    locks.forEach(lock -> rows.put(lock, 0));
    for (int round = 0; round < locks.size(); round++) {
      below.forEach((from, successors) ->
          successors.forEach(to -> rows.merge(to, rows.getOrDefault(from, 0) + 1, Math::max)));
    }
    return rows;
  }

  private static int width(List<Box> row) {
    return row.stream().mapToInt(box -> box.width() + COLUMN_GAP).sum();
  }
}
