package dev.interlock.diagnosis.report.internal;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.diagnosis.report.StackGroup;
import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The grouped stacks as data for the page's script, which draws only those in view. Each distinct
 * frame is spelt once and then named by its index, so ten thousand stacks still make a small page.
 */
public final class StackData {
  private final Map<Location, Integer> indexes = new LinkedHashMap<>();

  private StackData() {}

  /** Returns {@code {"groups": [[state, headline, names, runs]], "frames": [text]}}. */
  public static String json(List<StackGroup> groups) {
    StackData data = new StackData();
    List<List<Object>> rows = groups.stream().map(data::group).toList();
    List<String> frames = data.indexes.keySet().stream()
        .map(frame -> Text.printable(frame.toString()))
        .toList();
    try {
      return JSON.std.asString(Map.of("groups", rows, "frames", frames));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private List<Object> group(StackGroup group) {
    return List.of(
        Text.printable(group.state()),
        Text.printable(FrameRun.headline(group.frames())),
        group.names().stream().map(Text::printable).toList(),
        FrameRun.of(group.frames()).stream().map(this::run).toList());
  }

  /** A run is its style (0 own, 1 library, 2 folded), then its frames. */
  private int[] run(FrameRun run) {
    int[] cells = new int[run.frames().size() + 1];
    cells[0] = run.folded() ? 2 : run.library() ? 1 : 0;
    int next = 1;
    for (Location frame : run.frames()) {
      cells[next++] = indexes.computeIfAbsent(frame, unused -> indexes.size());
    }
    return cells;
  }
}
