package dev.interlock.diagnosis.report.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.interlock.diagnosis.report.StackGroup;
import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The grouped stacks as data for the page's script, which draws only those in view. Each distinct
 * frame is spelt once and then named by its index, so ten thousand stacks still make a small page.
 */
public final class StackData {
  private final Map<Location, Integer> indexes = new LinkedHashMap<>();
  private final JsonGenerator json;

  private StackData(JsonGenerator json) {
    this.json = json;
  }

  /** Returns {@code {"groups": [[state, headline, names, runs]], "frames": [text]}}. */
  public static String json(List<StackGroup> groups) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      new StackData(json).write(groups);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private void write(List<StackGroup> groups) throws IOException {
    json.writeStartObject();
    json.writeArrayFieldStart("groups");
    for (StackGroup group : groups) {
      write(group);
    }
    json.writeEndArray();
    json.writeFieldName("frames");
    texts(indexes.keySet());
    json.writeEndObject();
  }

  private void write(StackGroup group) throws IOException {
    json.writeStartArray();
    json.writeString(Text.printable(group.state()));
    json.writeString(Text.printable(FrameRun.headline(group.frames())));
    texts(group.names());
    json.writeStartArray();
    for (FrameRun run : FrameRun.of(group.frames())) {
      int[] cells = run(run);
      json.writeArray(cells, 0, cells.length);
    }
    json.writeEndArray();
    json.writeEndArray();
  }

  private void texts(Collection<?> items) throws IOException {
    json.writeStartArray();
    for (Object item : items) {
      json.writeString(Text.printable(item.toString()));
    }
    json.writeEndArray();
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
