package dev.interlock.explore.internal.report;

import dev.interlock.explore.internal.run.Mark;
import dev.interlock.explore.internal.run.Step;
import dev.interlock.explore.internal.run.Times;
import dev.interlock.explore.internal.run.UserCode;
import dev.interlock.internal.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Draws steps as rows, in one column for each executor or thread. */
final class Timeline {
  private static final int FIRST_ROWS = 20;
  private static final int LAST_ROWS = 10;
  private static final int LONGEST_CYCLE = 8;
  private static final int MIN_FOLDED = 3;
  private static final int COLUMN = 12;
  private static final int NUMBER = 4;

  private final List<Step> steps;
  private final List<Row> rows = new ArrayList<>();

  /** A line in a lane's column or, with an empty lane, across them all. */
  private record Row(String number, String lane, String text) {}

  private Timeline(List<Step> steps) {
    this.steps = steps;
  }

  /** Returns the lines. Repeats are folded, and of what is still long, the middle is left out. */
  static List<String> of(List<Step> steps) {
    Timeline timeline = new Timeline(steps);
    for (int index = 0; index < steps.size(); ) {
      int folded = timeline.fold(index);
      index += folded > 0 ? folded : timeline.add(index);
    }
    return timeline.lines();
  }

  /** Adds a row for the step, and any like it that follow at once; returns how many that makes. */
  private int add(int index) {
    Step step = steps.get(index);
    int count = 1;
    while (isPlain(step)
        && index + count < steps.size()
        && steps.get(index + count).time() == step.time()
        && looksAlike(step, steps.get(index + count))) {
      count++;
    }
    boolean later = step.time() != (index == 0 ? 0 : steps.get(index - 1).time());
    String text = (later ? "at " + time(step) + ", " : "")
        + words(step)
        + (count == 1 ? "" : ", and " + Text.count(count - 1L, "more task"));
    rows.add(new Row(
        String.valueOf(index + 1), Text.printable(step.actor().lane()), Text.printable(text)));
    return count;
  }

  /** Folds the steps from {@code index} that only repeat those before it; returns how many. */
  private int fold(int index) {
    for (int cycle = 1; cycle <= Math.min(index, LONGEST_CYCLE); cycle++) {
      int end = index;
      while (end < steps.size()
          && !steps.get(end).preempts()
          && looksAlike(steps.get(end), steps.get(end - cycle))) {
        end++;
      }
      int times = (end - index) / cycle;
      if (times >= 2 && times * cycle >= MIN_FOLDED) {
        Step last = steps.get(index + times * cycle - 1);
        String which =
            cycle == 1 ? "step " + index : "steps " + (index - cycle + 1) + " to " + index;
        String until = last.time() == steps.get(index - 1).time() ? "" : ", until " + time(last);
        rows.add(new Row("...", "", which + " again, " + times + " times" + until));
        return times * cycle;
      }
    }
    return 0;
  }

  private List<String> lines() {
    if (rows.size() > FIRST_ROWS + LAST_ROWS) {
      rows.subList(FIRST_ROWS, rows.size() - LAST_ROWS).clear();
      rows.add(FIRST_ROWS, new Row("...", "", ""));
    }
    List<String> lanes =
        rows.stream().map(Row::lane).filter(lane -> !lane.isEmpty()).distinct().toList();
    List<String> lines = new ArrayList<>();
    StringBuilder head = margin("");
    lanes.forEach(lane -> head.append(padded(lane, lane)));
    lines.add(head.toString().stripTrailing());
    for (Row row : rows) {
      StringBuilder line = margin(row.number);
      for (String lane : lanes.subList(0, Math.max(0, lanes.indexOf(row.lane)))) {
        line.append(padded("|", lane));
      }
      lines.add(line.append(row.text).toString().stripTrailing());
    }
    return lines;
  }

  private static String words(Step step) {
    StringBuilder out = new StringBuilder();
    if (step.actor().isClock()) {
      out.append("time passes");
    } else if (step.starts()) {
      out.append("starts").append(UserCode.at(step.origin()));
    } else {
      out.append("resumes").append(step.resumesFrom() == null ? "" : " from " + step.resumesFrom());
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

  /** Ignores sites, which only the first steps have. */
  private static boolean looksAlike(Step one, Step other) {
    return one.actor().lane().equals(other.actor().lane())
        && Objects.equals(one.actor().point(), other.actor().point())
        && one.starts() == other.starts()
        && one.marks().size() == other.marks().size()
        && IntStream.range(0, one.marks().size())
            .allMatch(i -> one.marks().get(i).name().equals(other.marks().get(i).name()));
  }

  private static String time(Step step) {
    return Times.text(Duration.ofNanos(step.time()));
  }

  private static StringBuilder margin(String number) {
    return new StringBuilder(" ".repeat(Math.max(0, NUMBER - number.length())) + number + "  ");
  }

  private static String padded(String text, String lane) {
    return text + " ".repeat(Math.max(COLUMN, lane.length() + 2) - text.length());
  }
}
