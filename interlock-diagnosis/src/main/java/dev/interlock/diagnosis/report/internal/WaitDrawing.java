package dev.interlock.diagnosis.report.internal;

import dev.interlock.diagnosis.report.internal.Drawing.Arrow;
import dev.interlock.diagnosis.report.internal.Drawing.Box;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Participant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lays out who waits for what in a finding: a cycle as a ring, and anything else as a row of
 * threads above a row of what they want. Only what the finding states is drawn.
 */
public final class WaitDrawing {
  private static final int MAX_THREADS = 24;
  private static final int MARGIN = 12;
  private static final int COLUMN_GAP = 110;
  private static final int ROW_GAP = 104;
  private static final Set<Kind> CYCLES = Set.of(Kind.DEADLOCK, Kind.ORDER_VIOLATION, Kind.REENTRY);

  private WaitDrawing() {}

  /** Returns the drawing, unless there is no wait to draw or there are too many threads. */
  public static Optional<Drawing> of(Finding finding) {
    List<Participant> threads = finding.threads();
    if (threads.size() > MAX_THREADS || threads.stream().allMatch(t -> t.wants() == null)) {
      return Optional.empty();
    }
    if (CYCLES.contains(finding.kind()) && isCycle(finding)) {
      return Optional.of(ring(threads));
    }
    return Optional.of(rows(threads)).filter(drawing -> drawing.arrows().size() > 1);
  }

  private static boolean isCycle(Finding finding) {
    List<Participant> threads = finding.threads();
    for (int i = 0; i < threads.size(); i++) {
      String wanted = threads.get(i).wants();
      Participant next = threads.get((i + 1) % threads.size());
      if (wanted == null || !(finding.kind() == Kind.DEADLOCK || holds(next, wanted))) {
        return false;
      }
    }
    return true;
  }

  /** Clockwise: the first half of the nodes along the top, the rest back along the bottom. */
  private static Drawing ring(List<Participant> threads) {
    List<Box> nodes = new ArrayList<>();
    for (Participant thread : threads) {
      nodes.add(new Box(thread.name(), "thread", 0, 0));
      nodes.add(new Box(String.valueOf(thread.wants()), "resource", 0, 0));
    }
    int columns = threads.size();
    int pitch = pitch(nodes);
    List<Box> boxes = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      boolean top = i < columns;
      boxes.add(place(nodes.get(i), top ? i : nodes.size() - 1 - i, top ? 0 : 1, pitch));
    }
    List<Arrow> arrows = new ArrayList<>();
    for (int i = 0; i < boxes.size(); i++) {
      Box from = boxes.get(i);
      Box to = boxes.get((i + 1) % boxes.size());
      boolean held = holds(threads.get((i / 2 + 1) % columns), from.name());
      String label = i % 2 == 0 ? "wants" : held ? "held by" : "needs";
      arrows.add(Arrow.between(from, to, columns == 1 ? 40 : 0, "cycle", label, label));
    }
    return sized(columns, pitch, boxes, arrows);
  }

  private static Drawing rows(List<Participant> threads) {
    List<Box> top = threads.stream().map(t -> new Box(t.name(), "thread", 0, 0)).toList();
    List<Box> bottom = threads.stream()
        .filter(thread -> thread.wants() != null)
        .map(thread -> new Box(String.valueOf(thread.wants()), "resource", 0, 0))
        .distinct()
        .toList();
    int pitch = Math.max(pitch(top), pitch(bottom));
    List<Box> boxes = new ArrayList<>();
    for (Box resource : bottom) {
      boxes.add(place(resource, (top.size() - bottom.size()) / 2.0 + boxes.size(), 1, pitch));
    }
    List<Box> wanted = List.copyOf(boxes);
    List<Arrow> arrows = new ArrayList<>();
    for (int i = 0; i < threads.size(); i++) {
      Participant thread = threads.get(i);
      Box box = place(top.get(i), i, 0, pitch);
      boxes.add(box);
      for (Box resource : wanted) {
        boolean wants = resource.name().equals(thread.wants());
        boolean held = holds(thread, resource.name());
        double bend = wants && held ? 26 : 0;
        if (wants) {
          arrows.add(Arrow.between(box, resource, bend, "plain", "wants", "wants"));
        }
        if (held) {
          arrows.add(Arrow.between(resource, box, bend, "plain", "held by", "held by"));
        }
      }
    }
    return sized(threads.size(), pitch, boxes, arrows);
  }

  private static boolean holds(Participant thread, String what) {
    return thread.holds().stream().anyMatch(held -> held.what().equals(what));
  }

  private static int pitch(List<Box> boxes) {
    return boxes.stream().mapToInt(Box::width).max().orElse(0) + COLUMN_GAP;
  }

  private static Box place(Box box, double column, int row, int pitch) {
    int y = MARGIN + Drawing.BOX_HEIGHT / 2 + row * ROW_GAP;
    return new Box(box.name(), box.style(), (int) ((column + 0.5) * pitch), y);
  }

  private static Drawing sized(int columns, int pitch, List<Box> boxes, List<Arrow> arrows) {
    return new Drawing(columns * pitch, 2 * MARGIN + Drawing.BOX_HEIGHT + ROW_GAP, boxes, arrows);
  }
}
