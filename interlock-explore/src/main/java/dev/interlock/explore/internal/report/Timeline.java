package dev.interlock.explore.internal.report;

import dev.interlock.explore.internal.run.Mark;
import dev.interlock.explore.internal.run.Step;
import dev.interlock.explore.internal.run.Times;
import dev.interlock.explore.internal.run.UserCode;
import dev.interlock.internal.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Draws steps as rows, in one column for each executor or thread. */
final class Timeline {
  private static final int FIRST_ROWS = 10;
  private static final int LAST_ROWS = 20;
  private static final int COLUMN = 12;
  private static final String NUMBER = "%4s  ";

  private final List<Row> rows = new ArrayList<>();

  /** One step, or several of a lane in which nothing with a name happens. */
  private record Row(int number, Step step, int more, boolean timeMoved) {}

  private Timeline() {}

  /** Returns the lines of a timeline, none for no steps. Of a long one, the middle is left out. */
  static List<String> of(List<Step> steps) {
    Timeline timeline = new Timeline();
    for (int i = 0; i < steps.size(); i++) {
      timeline.add(
          i + 1,
          steps.get(i),
          steps.get(i).time() != (i == 0 ? 0 : steps.get(i - 1).time()));
    }
    return steps.isEmpty() ? List.of() : timeline.lines();
  }

  private void add(int number, Step step, boolean timeMoved) {
    Row last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
    if (last != null
        && !timeMoved
        && isPlain(step)
        && isPlain(last.step)
        && lane(last.step).equals(lane(step))) {
      rows.set(rows.size() - 1, new Row(last.number, last.step, last.more + 1, last.timeMoved));
    } else {
      rows.add(new Row(number, step, 0, timeMoved));
    }
  }

  private List<String> lines() {
    int hidden = Math.max(0, rows.size() - FIRST_ROWS - LAST_ROWS);
    if (hidden > 0) {
      rows.subList(FIRST_ROWS, FIRST_ROWS + hidden).clear();
    }
    List<String> lanes = rows.stream().map(row -> lane(row.step)).distinct().toList();
    StringBuilder head = new StringBuilder(NUMBER.formatted(""));
    lanes.forEach(lane -> head.append(padded(lane, lane)));
    List<String> lines = new ArrayList<>(List.of(head.toString().stripTrailing()));
    for (Row row : rows) {
      if (hidden > 0 && lines.size() == FIRST_ROWS + 1) {
        lines.add(NUMBER.formatted("...").stripTrailing());
      }
      StringBuilder line = new StringBuilder(NUMBER.formatted(row.number));
      lanes
          .subList(0, lanes.indexOf(lane(row.step)))
          .forEach(lane -> line.append(padded("|", lane)));
      lines.add(line.append(Text.printable(words(row))).toString());
    }
    return lines;
  }

  private static String words(Row row) {
    Step step = row.step;
    StringBuilder out = new StringBuilder();
    if (row.timeMoved) {
      out.append("at ").append(Times.text(Duration.ofNanos(step.time()))).append(", ");
    }
    if (step.starts()) {
      out.append("starts").append(UserCode.at(step.origin()));
    } else {
      out.append("resumes")
          .append(step.actor().point() == null ? "" : " from " + step.actor().point());
    }
    if (row.more > 0) {
      out.append(", and ").append(row.more).append(row.more == 1 ? " more task" : " more tasks");
    }
    for (Mark mark : step.marks()) {
      out.append(", ")
          .append(verb(mark.kind()))
          .append(mark.name())
          .append(UserCode.at(mark.site()));
    }
    return out.toString();
  }

  private static String verb(Mark.Kind kind) {
    return switch (kind) {
      case PARK -> "parks at ";
      case STOP -> "reaches ";
      case WAIT -> "waits for ";
      case FAULT -> "is made to ";
    };
  }

  private static boolean isPlain(Step step) {
    return step.starts() && step.marks().isEmpty();
  }

  private static String lane(Step step) {
    return Text.printable(step.actor().lane());
  }

  private static String padded(String text, String lane) {
    return text + " ".repeat(Math.max(COLUMN, lane.length() + 2) - text.length());
  }
}
